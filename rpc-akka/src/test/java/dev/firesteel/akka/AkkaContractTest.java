package dev.firesteel.akka;

import dev.firesteel.rpc.contract.RpcEnvContract;

class AkkaContractTest extends RpcEnvContract {
  AkkaContractTest() {
    super("akka");
  }
}
