sightline_library(camera PUBLIC glm::glm)
