from threadpoolctl import threadpool_info, threadpool_limits

from webfoot.lang.matrices import one_thread


def threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_blocks_that_overlap_leave_the_user_s_threads_as_they_were():
    first, second = one_thread(), one_thread()
    with threadpool_limits(2):
        before = threads()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threads() <= {1}
        second.__exit__(None, None, None)
        assert threads() == before
