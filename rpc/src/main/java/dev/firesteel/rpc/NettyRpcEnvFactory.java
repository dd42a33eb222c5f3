package dev.firesteel.rpc;

import java.io.IOException;

/** Makes the standard {@link RpcEnv}. */
public final class NettyRpcEnvFactory implements RpcEnvFactory {
  @Override
  public RpcEnv create(RpcEnvConfig config) throws IOException {
    return new NettyRpcEnv(config).start();
  }
}
