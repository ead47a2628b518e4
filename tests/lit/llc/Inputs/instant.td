include "aarch64/AArch64.td"

def InstantModel : SchedMachineModel;
let SchedModel = InstantModel in {
  def InstantPort : ProcResource<1>;
  def : WriteRes<WriteLD, [InstantPort]> { let ReleaseAtCycles = [4]; }
}
def : ProcessorModel<"instant", InstantModel, [FeatureV8A, FeatureNEON]>;
