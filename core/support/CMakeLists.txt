sightline_library(support PUBLIC Threads::Threads)
