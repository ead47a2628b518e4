lockstep_library(reports . lockstep_support nlohmann_json::nlohmann_json)
