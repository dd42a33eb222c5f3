package dev.firesteel.rpc;

import java.io.IOException;

/**
 * Where another transport plugs in: {@code spark.rpc} names a public class that implements this and
 * has a public constructor without parameters. {@link DispatchingRpcEnv} does most of the work.
 */
public interface RpcEnvFactory {
  RpcEnv create(RpcEnvConfig config) throws IOException;
}
