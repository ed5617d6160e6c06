"""The methods of `Project`, a base class for each job.

A method checks its arguments and hands over to the module that does the work. It imports that module when it is
called, because together the engines take a second to load, and no command needs them all.
"""
