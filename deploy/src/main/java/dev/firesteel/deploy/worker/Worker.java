package dev.firesteel.deploy.worker;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.Timestamps;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.rpc.RpcEnv;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/** A running Worker. It looks for a Master for as long as it has none. */
public final class Worker {
  public static final Setting<Boolean> ECHO_OUTPUT =
      Setting.bool("spark.firesteel.worker.echoOutput", false)
          .describedAs(
              "Whether a Worker copies what its executors print to its own stderr. It does in local-cluster mode, unless this is set.");

  private static final String SYSTEM_NAME = "sparkWorker";

  private final RpcEnv rpcEnv;
  private final WorkerEndpoint endpoint;

  private Worker(RpcEnv rpcEnv, WorkerEndpoint endpoint) {
    this.rpcEnv = rpcEnv;
    this.endpoint = endpoint;
  }

  public static void main(String[] arguments) {
    System.exit(new WorkerCommandLine().execute(arguments));
  }

  /**
   * Starts a Worker, whose executors get the class path of the calling thread.
   *
   * @param webUiPort has no effect, since a Worker serves no web page
   * @param memory in MiB
   * @param workDir gets a folder for each executor, with its {@code stdout} and {@code stderr}
   * @param workerNumber tells apart the Workers of one process
   * @param resourceFile refused, since a Worker offers only cores and memory
   */
  public static Worker startRpcEnvAndEndpoint(
      String host,
      int port,
      int webUiPort,
      int cores,
      int memory,
      List<String> masterUrls,
      Path workDir,
      Optional<Integer> workerNumber,
      Settings conf,
      Optional<Path> resourceFile) {
    Resources offered = new Resources(cores, memory);
    check(offered, webUiPort, resourceFile);
    MasterAddresses masters = MasterAddresses.parse(masterUrls);
    SecurityManager security = new SecurityManager(conf);
    ExecutorLauncher launcher = new ExecutorLauncher(host, workDir, conf, security);
    String name = workerNumber.isPresent() ? SYSTEM_NAME + workerNumber.get() : SYSTEM_NAME;
    RpcEnv rpcEnv = RpcEnv.create(name, host, port, conf, security, false);
    try {
      Clock clock = Clock.system();
      int boundPort = rpcEnv.address().orElseThrow().port();
      String id = "worker-" + Timestamps.compact(clock.millis()) + "-" + host + "-" + boundPort;
      WorkerState state = new WorkerState(id, offered, conf);
      WorkerEndpoint endpoint = new WorkerEndpoint(rpcEnv, masters, state, launcher, clock);
      rpcEnv.setupEndpoint(WorkerMessage.ENDPOINT, WorkerMessage.PROTOCOL, endpoint);
      return new Worker(rpcEnv, endpoint);
    } catch (RuntimeException e) {
      rpcEnv.shutdown();
      throw e;
    }
  }

  private static void check(Resources offered, int webUiPort, Optional<Path> resourceFile) {
    if (!offered.covers(new Resources(1, 1))) {
      throw new IllegalArgumentException(
          "A Worker with " + offered + " could run nothing. Give it at least one of each.");
    }
    if (resourceFile.isPresent()) {
      throw new IllegalArgumentException(
          "A Worker offers only cores and memory, so it cannot use the resources file "
              + resourceFile.get()
              + ". Start it without one.");
    }
    if (webUiPort > 0) {
      LoggerFactory.getLogger(Worker.class)
          .warn("A Worker has no web page, so nothing listens on port {}.", webUiPort);
    }
  }

  /** Completes when a Master first accepts this Worker, or fails if it refuses the secret. */
  public CompletableFuture<Void> registration() {
    return endpoint.registration.copy();
  }

  /** Kills the executors and launches no more, without waiting for anything. */
  public void beginToStop() {
    endpoint.beginToStop();
  }

  /** Kills the executors, and waits until they and their scratch files are gone. */
  public void stop() {
    rpcEnv.shutdown();
    rpcEnv.awaitTermination();
  }

  /** Waits until the Worker gives up, which it does only if its first Master refuses the secret. */
  AuthenticationException awaitRefusal() {
    return endpoint.refusal.join();
  }
}
