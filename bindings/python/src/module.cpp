#include "module.hpp"

#include "call.hpp"
#include "methods.hpp"
#include "values.hpp"

namespace surefoot::python {
namespace {

nb::object rotation2(nb::handle degrees) {
  const Call call;
  return to_python(sft2_rotation_by(from_python<double>(degrees, "degrees")));
}

nb::object rotation3(nb::handle axis, nb::handle degrees) {
  const Call call;
  return to_python(sft3_rotation_by(from_python<sft3_vec>(axis, "axis"),
                                    from_python<double>(degrees, "degrees")));
}

void bind(nb::module_& module) {
  sft_set_log_callback(nullptr, nullptr);  // Every error is an exception.
  nb::set_leak_warnings(false);            // The classes are kept to the end on purpose.
  finish_calls_at_exit();

  bind_types(module);
  bind_calls2();
  bind_calls3();
  bind_pool();
  bind_shapes();
  bind_worlds();
  bind_levels();

  module.attr("VERSION") = sft_version();
  module.attr("SIMULATION_VERSION") = sft_simulation_version();
  add_static(module, "rotation2", "def rotation2(degrees: float) -> surefoot.Rotation2",
             "Turns +X toward +Y, with the same bits on every machine.", rotation2,
             required("degrees"));
  add_static(module, "rotation3",
             "def rotation3(axis: surefoot.VecLike, degrees: float) -> surefoot.Rotation3",
             "Turns right-handed about `axis`, with the same bits on every machine.", rotation3,
             required("axis"), required("degrees"));
}

}  // namespace
}  // namespace surefoot::python

NB_MODULE(_native, module) { surefoot::python::bind(module); }
