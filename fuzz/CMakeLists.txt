lockstep_library(fuzz . lockstep_oracle lockstep_reports lockstep_pipeline rapidcheck)
