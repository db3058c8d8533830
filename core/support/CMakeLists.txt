sightline_library(support PUBLIC Threads::Threads PRIVATE Qt6::Core)
