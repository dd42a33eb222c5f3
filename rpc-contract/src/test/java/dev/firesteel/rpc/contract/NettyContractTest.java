package dev.firesteel.rpc.contract;

class NettyContractTest extends RpcEnvContract {
  NettyContractTest() {
    super("netty");
  }
}
