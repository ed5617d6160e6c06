"""The stages of a project. Each writes the files of one table, a job at a time, through the runner."""
