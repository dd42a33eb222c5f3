package dev.firesteel.rpc;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One process's endpoints, and its connections to others. */
public abstract class RpcEnv {
  public static final Setting<String> FACTORY =
      Setting.string("spark.rpc", "netty")
          .describedAs("The RPC transport: netty, akka, or the class name of an RpcEnvFactory.");

  private static final String AKKA_FACTORY = "dev.firesteel.akka.AkkaRpcEnvFactory";

  /** Listens on the host that it advertises. */
  public static RpcEnv create(
      String name,
      String host,
      int port,
      Settings conf,
      SecurityManager securityManager,
      boolean clientMode) {
    return create(name, host, host, port, conf, securityManager, clientMode);
  }

  /**
   * Starts the transport that {@code spark.rpc} names. If it finds no free port, a {@link
   * java.net.BindException} is thrown undeclared, as Spark's programs expect.
   */
  public static RpcEnv create(
      String name,
      String bindAddress,
      String advertisedHost,
      int port,
      Settings conf,
      SecurityManager securityManager,
      boolean clientMode) {
    RpcEnvConfig config =
        new RpcEnvConfig(
            conf, name, bindAddress, advertisedHost, port, securityManager, clientMode);
    try {
      return loadFactory(conf.get(FACTORY).strip()).create(config);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static RpcEnvFactory loadFactory(String name) {
    boolean akka = name.equalsIgnoreCase("akka");
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      Class<?> type =
          name.equalsIgnoreCase("netty")
              ? NettyRpcEnvFactory.class
              : Class.forName(akka ? AKKA_FACTORY : name, false, loader);
      return type.asSubclass(RpcEnvFactory.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      String cure =
          akka
              ? "Put the jars of firesteel-rpc-akka on this process's class path: see docs/rpc.md."
              : "Give netty, akka, or the name of a public RpcEnvFactory class with a public"
                  + " constructor without parameters.";
      throw new IllegalArgumentException(
          FACTORY.key() + " cannot be '" + name + "' (" + e + "). " + cure, e);
    }
  }

  /** The advertised host and the bound port. Empty in client mode. */
  public abstract Optional<RpcAddress> address();

  /** Starts an endpoint under a name that no running endpoint has. */
  public abstract <M> RpcEndpointRef<M> setupEndpoint(
      String name, Protocol<M> protocol, RpcEndpoint<M> endpoint);

  /**
   * Finds an endpoint, over the open connection to its address or a new one. Never blocks. The
   * result fails if the secret is wrong, if there is no such endpoint with that protocol, or after
   * {@code spark.rpc.lookupTimeout}.
   */
  public abstract <M> CompletableFuture<RpcEndpointRef<M>> connect(
      RpcAddress address, String name, Protocol<M> protocol);

  /** Stops one of this environment's endpoints after the messages that it has. Does not wait. */
  public abstract void stop(RpcEndpointRef<?> endpoint);

  /**
   * Frees the port, stops the endpoints, delivers what they have sent, and ends the connections. An
   * endpoint may call this itself; its own {@code onStop} then comes afterwards.
   */
  public abstract void shutdown();

  /** Returns when a shutdown has finished, or with the flag set if this thread is interrupted. */
  public abstract void awaitTermination();
}
