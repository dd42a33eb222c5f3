package dev.firesteel.akka;

import dev.firesteel.rpc.RpcEnv;
import dev.firesteel.rpc.RpcEnvConfig;
import dev.firesteel.rpc.RpcEnvFactory;
import java.io.IOException;

/** What {@code spark.rpc=akka} stands for. */
public final class AkkaRpcEnvFactory implements RpcEnvFactory {
  @Override
  public RpcEnv create(RpcEnvConfig config) throws IOException {
    return new AkkaRpcEnv(config).start();
  }
}
