"""The processes that the supervisor starts: RQ workers, the sweeper and the archiver."""
