package dev.firesteel.core.cluster;

import dev.firesteel.common.Internal;
import dev.firesteel.common.Public;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.env.LogBackend;
import dev.firesteel.core.env.LogLevels;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.executor.Executor;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * The main class of an executor's JVM. It halts as soon as its driver's connection or its parent's
 * pipe ends, or anything fails outside a task: the driver recovers from a dead executor, but not
 * from one that has quietly lost a message.
 */
@Public
public final class CoarseGrainedExecutorBackend implements RpcEndpoint<ExecutorMessage> {
  private static volatile @Nullable SparkEnv ofThisProcess;

  static final Setting<Duration> HEARTBEAT_INTERVAL =
      Setting.duration("spark.executor.heartbeatInterval", "10s", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs("How often an executor tells the driver that it is alive.");

  private final SparkEnv env;
  private final RpcEndpointRef<DriverMessage> driver;
  private final Executor executor;
  private HadoopLogin.@Nullable Provider login;

  private CoarseGrainedExecutorBackend(
      SparkEnv env,
      RpcEndpointRef<DriverMessage> driver,
      BlockServerId driverBlocks,
      ExecutorOffer offer) {
    this.env = env;
    this.driver = driver;
    this.executor =
        new Executor(
            env,
            driverBlocks,
            offer,
            report -> driver.send(new DriverMessage.StatusUpdate(report)),
            this::onError);
  }

  public static void main(String[] arguments) {
    try {
      ExecutorCommand command = ExecutorCommand.parse(arguments);
      BufferedReader parent =
          new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      String secret =
          Objects.requireNonNull(
              parent.readLine(), "The application's secret was expected on standard input.");
      System.setIn(InputStream.nullInputStream());
      AtomicReference<SparkEnv> started = new AtomicReference<>();
      Threads.daemon("firesteel-parent-watch", () -> haltWhenEnded(parent, started)).start();
      run(command, secret, started);
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  /** For a manager that hands the secret over in a way of its own. It never returns. */
  public static void runWithSecret(String[] arguments, String secret) {
    try {
      run(ExecutorCommand.parse(arguments), secret, new AtomicReference<>());
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void run(ExecutorCommand command, String secret, AtomicReference<SparkEnv> started)
      throws Exception {
    LogBackend.pickFirst();
    Settings bootstrap =
        Settings.of(
            Map.of(
                SecurityManager.AUTHENTICATE.key(),
                Boolean.toString(!secret.isEmpty()),
                RpcEnv.FACTORY.key(),
                command.rpcFactory()));
    DriverMessage.AppConfig config =
        retrieveConfig(
            command, bootstrap, SecurityManager.forApplication(bootstrap, command.appId(), secret));
    Settings settings = Settings.of(config.settings());
    settings.get(LogLevels.LEVEL).ifPresent(LogLevels::set);
    SecurityManager security = SecurityManager.forApplication(settings, command.appId(), secret);
    SparkEnv env =
        SparkEnv.createExecutorEnv(
            SparkConf.of(settings),
            command.executorId(),
            command.host(),
            command.cores(),
            security);
    started.set(env);
    ofThisProcess = env;
    env.blockTransfer().listen(command.host(), command.host(), security);

    ExecutorOffer offer = Executor.offerOf(env, command.cores(), command.resources(), logUrls());
    RpcEndpointRef<DriverMessage> driver =
        env.rpcEnv()
            .connect(command.driver(), DriverMessage.ENDPOINT, DriverMessage.PROTOCOL)
            .get();
    env.rpcEnv()
        .setupEndpoint(
            ExecutorMessage.ENDPOINT,
            ExecutorMessage.PROTOCOL,
            new CoarseGrainedExecutorBackend(env, driver, config.driverBlocks(), offer));
    driver.send(new DriverMessage.RegisterExecutor(offer));
    DecommissionSignal.handle(
        settings, signal -> driver.send(new DriverMessage.DrainMe("It got " + signal + ".")));
    long heartbeatMillis = settings.get(HEARTBEAT_INTERVAL).toMillis();
    while (true) {
      Thread.sleep(heartbeatMillis);
      driver.send(new DriverMessage.Heartbeat());
    }
  }

  private static DriverMessage.AppConfig retrieveConfig(
      ExecutorCommand command, Settings bootstrap, SecurityManager security) throws Exception {
    RpcEnv fetcher =
        RpcEnv.create("driverPropsFetcher", command.host(), 0, bootstrap, security, true);
    try {
      return fetcher
          .connect(command.driver(), DriverMessage.ENDPOINT, DriverMessage.PROTOCOL)
          .get()
          .ask(new DriverMessage.RetrieveAppConfig())
          .get();
    } finally {
      fetcher.shutdown();
    }
  }

  private static Map<String, String> logUrls() {
    Map<String, String> urls = new TreeMap<>();
    for (String log : List.of("stdout", "stderr")) {
      String url = System.getenv("SPARK_LOG_URL_" + log.toUpperCase(Locale.ROOT));
      if (url != null) {
        urls.put(log, url);
      }
    }
    return urls;
  }

  private static void haltWhenEnded(BufferedReader parent, AtomicReference<SparkEnv> started) {
    try {
      parent.transferTo(Writer.nullWriter());
    } catch (IOException broken) {
      broken.printStackTrace();
    }
    halt(started.get(), 0);
  }

  private static void halt(@Nullable SparkEnv env, int status) {
    try {
      if (env != null) {
        env.deleteScratch();
      }
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  @Override
  @Internal
  public void receive(ExecutorMessage message, RpcCallContext call) {
    if (message instanceof ExecutorMessage.Orders batch) {
      for (Order order : batch.orders()) {
        executor.carryOut(order);
      }
    } else if (message instanceof ExecutorMessage.UseTokens given) {
      if (login == null) {
        login = HadoopLogin.provider();
      }
      login.actWith(given.tokens().open(env.securityManager().credentials().secret()));
    } else {
      call.reply((ExecutorMessage.Sync) message, true);
    }
  }

  @Override
  @Internal
  public void onDisconnected(Peer peer) {
    if (peer == driver.peer()) {
      halt(env, 0);
    }
  }

  @Override
  @Internal
  public void onError(Throwable failure) {
    try {
      failure.printStackTrace();
    } finally {
      halt(env, 1);
    }
  }

  /** For threads that are no task's: the services of this JVM, if it was started as an executor. */
  @Internal
  public static @Nullable SparkEnv envOfThisProcess() {
    return ofThisProcess;
  }
}
