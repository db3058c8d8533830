cmake_minimum_required(VERSION 3.25)
project(CameraExample LANGUAGES CXX)

find_package(Sightline REQUIRED)

add_executable(camera_example main.cpp)
target_link_libraries(camera_example PRIVATE Sightline::camera)
