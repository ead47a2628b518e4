cmake_minimum_required(VERSION 3.16)
project(EncoderTest LANGUAGES CXX)

find_package(Lockstep 0.1 REQUIRED)

add_executable(encoder_test encoder_test.cpp)
target_link_libraries(encoder_test PRIVATE Lockstep::lockstep)

enable_testing()
add_test(NAME encoder COMMAND encoder_test)
