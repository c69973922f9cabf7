target_sources(splitfft_core PRIVATE
  cache.cpp describe.cpp descriptions.cpp devices.cpp distributed_plan.cpp execution_info.cpp fields.cpp guard.cpp
  layout.cpp library.cpp local_plan.cpp names.cpp plans.cpp profile.cpp translate.cpp tuning.cpp)
