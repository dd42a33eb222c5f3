package dev.firesteel.core.env;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.Artifact;
import dev.firesteel.core.data.artifacts.ArtifactCache;
import dev.firesteel.core.data.artifacts.ArtifactRegistry;
import dev.firesteel.core.data.io.CheckedFile;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.OutputCommitCoordinator;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.ClosureSerializer;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.shuffle.ShuffleManager;
import dev.firesteel.core.data.storage.BlockManager;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.BlockTransfer;
import dev.firesteel.core.data.tables.KeyedRecords;
import dev.firesteel.core.plan.lineage.TaskServices;
import dev.firesteel.core.scheduler.MapOutputTracker;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import dev.firesteel.rpc.RpcLimits;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The services of one driver or executor. Nothing in it is static, so a JVM can hold many. */
public final class SparkEnv implements AutoCloseable {
  public static final String DRIVER_ID = "driver";

  public static final Setting<Optional<String>> DRIVER_HOST =
      Setting.optionalString("spark.driver.host")
          .describedAs(
              "The name under which executors reach the driver; by default this host's. Always loopback in local and local-cluster mode.");
  public static final Setting<Optional<String>> DRIVER_BIND_ADDRESS =
      Setting.optionalString("spark.driver.bindAddress")
          .describedAs("The address on which the driver listens, if not spark.driver.host.");
  public static final Setting<Integer> DRIVER_PORT =
      Setting.integer("spark.driver.port", 0)
          .describedAs("The driver's port; 0 for any free one. The bound port is written back.");
  static final Setting<Optional<Integer>> EXECUTOR_PORT =
      Setting.optionalInteger("spark.executor.port")
          .describedAs(
              "Set by an executor whose RPC transport listens. The built-in one does not.");

  /** What only a driver has. */
  public record DriverServices(
      LiveListenerBus listenerBus,
      MapOutputTracker mapOutputTracker,
      OutputCommitCoordinator outputCommitCoordinator,
      ArtifactRegistry artifacts,
      boolean isLocal) {}

  private final Settings settings;
  private final SecurityManager securityManager;
  private final RpcEnv rpcEnv;
  private final RecordSerializer serializer;
  private final ClosureSerializer closureSerializer;
  private final ScratchSpace scratch;
  private final MemoryManager memory;
  private final BlockTransfer transfer;
  private final BlockManager blockManager;
  private final ShuffleManager shuffleManager;
  private final TaskServices taskServices;
  private final Parcels parcels;
  private @Nullable DriverServices driverServices;
  private @Nullable ArtifactCache fetchedArtifacts;

  private SparkEnv(
      String executorId,
      Settings settings,
      SecurityManager securityManager,
      RpcEnv rpcEnv,
      int numCores) {
    this.settings = settings;
    this.securityManager = securityManager;
    this.rpcEnv = rpcEnv;
    Supplier<ClassLoader> userClasses = this::classLoader;
    serializer = new RecordSerializer(settings, userClasses);
    closureSerializer = new ClosureSerializer(serializer);
    scratch = new ScratchSpace(settings);
    memory =
        new MemoryManager(
            settings,
            Runtime.getRuntime().maxMemory(),
            Math.max(1, TaskResources.slots(settings, numCores)));
    transfer = new BlockTransfer(executorId, settings);
    blockManager = new BlockManager(serializer, memory, scratch, transfer);
    FileSystems files = new FileSystems(settings, userClasses);
    shuffleManager = new ShuffleManager(settings, serializer, memory, scratch, transfer, files);
    taskServices =
        new TaskServices(
            settings, serializer, new KeyedRecords(serializer, memory, scratch), files, rpcEnv);
    parcels = new Parcels(blockManager, transfer, RpcLimits.of(settings).maxMessageBytes());
  }

  public static SparkEnv createDriverEnv(
      SparkConf conf, boolean isLocal, LiveListenerBus listenerBus, int numCores) {
    return createDriverEnv(
        conf, isLocal, listenerBus, numCores, OutputCommitCoordinator.standard());
  }

  /** Starts the driver's RPC service, and writes the port that it got back to {@code conf}. */
  public static SparkEnv createDriverEnv(
      SparkConf conf,
      boolean isLocal,
      LiveListenerBus listenerBus,
      int numCores,
      OutputCommitCoordinator outputCommitCoordinator) {
    Settings given = conf.toSettings();
    for (Setting<?> required : List.of(DRIVER_HOST, DRIVER_PORT)) {
      if (!given.contains(required)) {
        throw new IllegalArgumentException(required.key() + " is not set on the driver.");
      }
    }
    // A random secret stays out of the conf, which programs print.
    Settings settings =
        MasterUrl.sharesClusterSecret(given) ? given : SecurityManager.withSecret(given);
    SecurityManager security = new SecurityManager(settings);
    String host = settings.get(DRIVER_HOST).orElseThrow();
    RpcEnv rpcEnv =
        RpcEnv.create(
            "sparkDriver",
            settings.get(DRIVER_BIND_ADDRESS).orElse(host),
            host,
            settings.get(DRIVER_PORT),
            settings,
            security,
            false);
    String port = Integer.toString(rpcEnv.address().orElseThrow().port());
    conf.set(DRIVER_PORT.key(), port);
    try {
      SparkEnv env =
          new SparkEnv(
              DRIVER_ID, settings.with(DRIVER_PORT.key(), port), security, rpcEnv, numCores);
      env.driverServices =
          new DriverServices(
              listenerBus,
              new MapOutputTracker(),
              outputCommitCoordinator,
              new ArtifactRegistry(
                  env.scratch, env.blockManager, env.transfer, env.taskServices.files()),
              isLocal);
      return env;
    } catch (RuntimeException | Error e) {
      rpcEnv.shutdown();
      throw e;
    }
  }

  /** An executor's RPC is in client mode: the driver calls back over the executor's connection. */
  public static SparkEnv createExecutorEnv(
      SparkConf conf, String executorId, String hostname, int numCores, SecurityManager security) {
    RpcEnv rpcEnv = RpcEnv.create("sparkExecutor", hostname, 0, conf.toSettings(), security, true);
    Optional<RpcAddress> address = rpcEnv.address();
    if (address.isPresent()) {
      conf.set(EXECUTOR_PORT.key(), Integer.toString(address.get().port()));
    }
    SparkEnv env = new SparkEnv(executorId, conf.toSettings(), security, rpcEnv, numCores);
    // Added files land in the working folder, where programs and piped commands expect them.
    env.fetchedArtifacts =
        new ArtifactCache(env.settings, Path.of("").toAbsolutePath(), env.blockManager);
    return env;
  }

  /** Makes sure that this process has the application's jars and files. A driver always does. */
  public void fetchArtifacts(BlockServerId driver, List<Artifact> artifacts) {
    if (fetchedArtifacts != null) {
      fetchedArtifacts.fetch(driver, artifacts);
    }
  }

  /** Loads the program's classes. */
  public ClassLoader classLoader() {
    return fetchedArtifacts != null
        ? fetchedArtifacts.classLoader()
        : driverServices().artifacts().classLoader();
  }

  /** The folder of the files that were added to the context. */
  public Path filesRoot() {
    return fetchedArtifacts != null
        ? fetchedArtifacts.filesRoot()
        : driverServices().artifacts().filesRoot();
  }

  public DriverServices driverServices() {
    return Objects.requireNonNull(driverServices, "This is an executor's SparkEnv");
  }

  /** On a driver these hold the cluster's secret. */
  public Settings settings() {
    return settings;
  }

  public SecurityManager securityManager() {
    return securityManager;
  }

  public RpcEnv rpcEnv() {
    return rpcEnv;
  }

  public RecordSerializer serializer() {
    return serializer;
  }

  public ClosureSerializer closureSerializer() {
    return closureSerializer;
  }

  public MemoryManager memoryManager() {
    return memory;
  }

  public BlockTransfer blockTransfer() {
    return transfer;
  }

  public BlockManager blockManager() {
    return blockManager;
  }

  public ShuffleManager shuffleManager() {
    return shuffleManager;
  }

  public TaskServices taskServices() {
    return taskServices;
  }

  public CheckedFile fallbackFile(String path) {
    return new CheckedFile(taskServices.files().forPath(path), path);
  }

  public Parcels parcels() {
    return parcels;
  }

  /** Removes this process's files, for a JVM that is about to halt. */
  public void deleteScratch() {
    scratch.close();
  }

  @Override
  public void close() {
    taskServices.files().stopSharingTokens();
    rpcEnv.shutdown();
    transfer.close();
    shuffleManager.close();
    blockManager.close();
    if (fetchedArtifacts != null) {
      fetchedArtifacts.close();
    } else {
      driverServices().artifacts().close();
    }
    scratch.close();
  }
}
