target_sources(splitfft_core PRIVATE
  cache.cpp describe.cpp descriptions.cpp devices.cpp execution_info.cpp guard.cpp layout.cpp library.cpp local_plan.cpp names.cpp
  distributed_plan.cpp fields.cpp plans.cpp profile.cpp translate.cpp)
