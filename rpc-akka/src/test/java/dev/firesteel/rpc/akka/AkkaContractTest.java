package dev.firesteel.rpc.akka;

import dev.firesteel.rpc.contract.RpcEnvContract;

class AkkaContractTest extends RpcEnvContract {
  AkkaContractTest() {
    super("akka");
  }
}
