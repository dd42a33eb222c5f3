package dev.firesteel.deploy.worker;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.CustomResources.Component;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.Timestamps;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.deploy.ui.WorkerSite;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.PublicUrl;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A running Worker. It looks for a Master for as long as it has none. */
public final class Worker {
  public static final Setting<Boolean> ECHO_OUTPUT =
      Setting.bool("spark.firesteel.worker.echoOutput", false)
          .describedAs(
              "Whether a Worker copies what its executors print to its own stderr. It does in local-cluster mode, unless this is set.");

  private static final String SYSTEM_NAME = "sparkWorker";

  private final RpcEnv rpcEnv;
  private final WorkerEndpoint endpoint;
  private final String id;
  private final @Nullable HttpService webUi;

  private Worker(RpcEnv rpcEnv, WorkerEndpoint endpoint, String id, @Nullable HttpService webUi) {
    this.rpcEnv = rpcEnv;
    this.endpoint = endpoint;
    this.id = id;
    this.webUi = webUi;
  }

  public static void main(String[] arguments) {
    System.exit(new WorkerCommandLine().execute(arguments));
  }

  /**
   * Starts a Worker, whose executors get the class path of the calling thread.
   *
   * @param webUiPort 0 for any free one, and negative for no web UI
   * @param memory in MiB
   * @param workDir gets a folder for each executor and driver, with its {@code stdout} and {@code
   *     stderr}
   * @param workerNumber tells apart the Workers of one process
   * @param resourceFile stands in for {@code spark.worker.resourcesFile}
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
    Resources offered = offer(cores, memory, conf, resourceFile);
    MasterAddresses masters = MasterAddresses.parse(masterUrls);
    SecurityManager security = new SecurityManager(conf);
    WorkFolder folder = new WorkFolder(workDir, conf);
    ProcessLauncher launcher =
        new ProcessLauncher(
            folder, new ChildJvms(host, masters, folder.root(), conf, security), conf);
    String name = workerNumber.isPresent() ? SYSTEM_NAME + workerNumber.get() : SYSTEM_NAME;
    RpcEnv rpcEnv = RpcEnv.create(name, host, port, conf, security, false);
    try {
      Clock clock = Clock.system();
      RpcAddress address = rpcEnv.address().orElseThrow();
      String id =
          "worker-" + Timestamps.compact(clock.millis()) + "-" + host + "-" + address.port();
      WorkerState state =
          new WorkerState(new WorkerDescription(id, address, Optional.empty(), offered), conf);
      WorkerEndpoint endpoint = new WorkerEndpoint(rpcEnv, masters, state, launcher, folder, clock);
      RpcEndpointRef<WorkerMessage> self =
          rpcEnv.setupEndpoint(WorkerMessage.ENDPOINT, WorkerMessage.PROTOCOL, endpoint);
      HttpService webUi =
          webUiPort < 0 ? null : WorkerSite.start(host, webUiPort, conf, security, self);
      if (webUi != null) {
        var unused = webUi.bound().thenAccept(url -> endpoint.servingWebUiAt(PublicUrl.of(url)));
      }
      return new Worker(rpcEnv, endpoint, id, webUi);
    } catch (RuntimeException e) {
      rpcEnv.shutdown();
      throw e;
    }
  }

  private static Resources offer(
      int cores, int memory, Settings conf, Optional<Path> resourceFile) {
    if (cores < 1 || memory < 1) {
      throw new IllegalArgumentException(
          "A Worker with "
              + new Resources(cores, memory)
              + " could run nothing. Give it at least one of each.");
    }
    Settings settings =
        resourceFile.isPresent()
            ? conf.with("spark.worker.resourcesFile", resourceFile.get().toString())
            : conf;
    return new Resources(cores, memory, CustomResources.discover(settings, Component.WORKER));
  }

  public String id() {
    return id;
  }

  /** Waits until the web UI is up. Absent if there is none, or it could not start. */
  public Optional<String> webUiUrl() {
    return webUi == null
        ? Optional.empty()
        : webUi
            .bound()
            .handle((url, failure) -> Optional.ofNullable(url).map(PublicUrl::of))
            .join();
  }

  /** Takes no more work, waits for a bounded time until what runs here is done, and stops. */
  public void drainAndStop() {
    endpoint.drain().join();
    stop();
  }

  /** Completes when a Master first accepts this Worker, or fails if it refuses the secret. */
  public CompletableFuture<Void> registration() {
    return endpoint.registration.copy();
  }

  /** Kills the executors and drivers and launches no more, without waiting for anything. */
  public void beginToStop() {
    endpoint.beginToStop();
  }

  /** Kills the executors and drivers, and waits until they and their scratch files are gone. */
  public void stop() {
    if (webUi != null) {
      webUi.close();
    }
    rpcEnv.shutdown();
    rpcEnv.awaitTermination();
  }

  /** Gives the first try at the Masters a few seconds to find out that the secret is wrong. */
  void checkSecret() throws AuthenticationException {
    endpoint.firstDialEnded.completeOnTimeout(false, 10, TimeUnit.SECONDS).join();
    if (endpoint.refusal.isDone()) {
      throw awaitRefusal();
    }
  }

  /** Waits until the Worker gives up, which it does only if its first Master refuses the secret. */
  AuthenticationException awaitRefusal() {
    return endpoint.refusal.join();
  }
}
