package dev.firesteel.yarn.master;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.hadoop.security.Delegation;
import dev.firesteel.hadoop.security.Logins;
import dev.firesteel.network.TransportConf;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import dev.firesteel.rpc.RpcEnv;
import dev.firesteel.yarn.launch.ApplicationMasterMessage;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.DriverNotice;
import dev.firesteel.yarn.launch.Handover;
import dev.firesteel.yarn.launch.YarnConfigurations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationConstants.Environment;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The main class of an application's first container. It gets executors for one driver, and tells
 * YARN how the application ended. In cluster mode the driver is its child process, and the end is
 * that process's. In client mode the end comes when the driver stops, or its connection does.
 *
 * <p>The main thread owns all state: others hand it events.
 */
public final class ApplicationMaster implements RpcEndpoint<ApplicationMasterMessage> {
  static final Setting<Duration> DRIVER_WAIT =
      Setting.duration("spark.yarn.am.waitTime", "100s", TimeUnit.MILLISECONDS)
          .describedAs("How long an ApplicationMaster waits for a client-mode driver to connect.");
  static final Setting<Duration> HEARTBEAT =
      Setting.duration("spark.yarn.scheduler.heartbeat.interval-ms", "3s", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs("How often an ApplicationMaster calls the ResourceManager.");
  static final Setting<Duration> EAGER_HEARTBEAT =
      Setting.duration(
              "spark.yarn.scheduler.initial-allocation.interval", "200ms", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs("The same, while it waits for containers or for the reason of an exit.");

  private static final Logger LOG = LoggerFactory.getLogger(ApplicationMaster.class);

  private final Handover.ToMaster handover;
  private final ApplicationPlan plan;
  private final Settings settings;
  private final Configuration configuration;
  private final SecurityManager security;
  private final ApplicationAttemptId attempt =
      ContainerId.fromString(variable(Environment.CONTAINER_ID)).getApplicationAttemptId();
  private final AMRMClient<AMRMClient.ContainerRequest> resourceManager =
      AMRMClient.createAMRMClient();
  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
  private volatile long lastHeardNanos = System.nanoTime();
  private @Nullable Resource largestContainer;
  private @Nullable Peer driver;
  private @Nullable ExecutorPool executors;
  private @Nullable Outcome outcome;

  private ApplicationMaster(Handover.ToMaster handover) {
    this.handover = handover;
    plan = handover.plan();
    settings = Settings.of(plan.settings());
    configuration = YarnConfigurations.create(settings);
    Logins.configure(configuration);
    security = new SecurityManager(settings.with(SecurityManager.SECRET.key(), handover.secret()));
  }

  public static void main(String[] arguments) {
    int exitCode = 1;
    try {
      exitCode = new ApplicationMaster((Handover.ToMaster) Handover.ofThisContainer()).run();
    } catch (Throwable failure) {
      // YARN has been told no final status, so it makes another attempt if one is left.
      failure.printStackTrace();
    }
    System.exit(exitCode);
  }

  private int run() throws IOException, YarnException, InterruptedException {
    String host = variable(Environment.NM_HOST);
    String listenOn = plan.program().isPresent() ? Hosts.LOOPBACK : host;
    RpcEnv rpcEnv = RpcEnv.create("sparkYarnAM", listenOn, 0, settings, security, false);
    rpcEnv.setupEndpoint(
        ApplicationMasterMessage.ENDPOINT, ApplicationMasterMessage.PROTOCOL, this);
    RpcAddress address = rpcEnv.address().orElseThrow();
    resourceManager.init(configuration);
    resourceManager.start();
    largestContainer =
        resourceManager
            .registerApplicationMaster(host, address.port(), "")
            .getMaximumResourceCapability();

    Outcome end;
    if (plan.program().isPresent()) {
      try (DriverProcess process = new DriverProcess(handover, attempt, host, address)) {
        process.outcome().thenAccept(ended -> events.add(() -> finish(ended)));
        end = serve();
      }
    } else {
      end = serve();
    }
    LOG.info("The application has ended: {}. {}", end.status(), end.diagnostics());
    resourceManager.unregisterApplicationMaster(end.status(), end.diagnostics(), "");
    rpcEnv.shutdown();
    if (plan.stagingFolder().isPresent()) {
      Path staging = new Path(plan.stagingFolder().get());
      staging.getFileSystem(configuration).delete(staging, true);
    }
    return end.equals(Outcome.SUCCESS) ? 0 : 1;
  }

  private Outcome serve() throws IOException, YarnException, InterruptedException {
    while (outcome == null) {
      try {
        if (executors == null) {
          resourceManager.allocate(0);
        } else {
          executors.heartbeat();
        }
      } catch (InvalidResourceRequestException refused) {
        finish(Outcome.failure("YARN refused the request for executors: " + refused.getMessage()));
      }
      if (plan.program().isEmpty()) {
        requireDriver();
      }
      if (outcome != null) {
        break;
      }
      boolean isEager = executors != null && executors.expectsNews();
      long wait = settings.get(isEager ? EAGER_HEARTBEAT : HEARTBEAT).toMillis();
      for (Runnable event = events.poll(wait, TimeUnit.MILLISECONDS);
          event != null;
          event = events.poll()) {
        event.run();
      }
    }
    return outcome;
  }

  @Override
  public void receive(ApplicationMasterMessage message, RpcCallContext call) {
    lastHeardNanos = System.nanoTime();
    if (message instanceof ApplicationMasterMessage.Heartbeat heartbeat) {
      // The main thread may be waiting for a ResourceManager that is failing over.
      call.reply(heartbeat, true);
    } else {
      events.add(() -> handle(message, call));
    }
  }

  @Override
  public void onDisconnected(Peer peer) {
    events.add(
        () -> {
          if (peer == driver) {
            letGo(
                Outcome.failure(
                    "The driver's connection ended before its SparkContext had stopped."));
          }
        });
  }

  private void handle(ApplicationMasterMessage message, RpcCallContext call) {
    if (message instanceof ApplicationMasterMessage.Start start) {
      try {
        start(start, call.sender());
        call.reply(start, true);
      } catch (IllegalArgumentException refusal) {
        call.fail(refusal);
      }
    } else if (message instanceof ApplicationMasterMessage.Stop stop) {
      letGo(Outcome.SUCCESS);
      call.reply(stop, true);
    } else if (message instanceof ApplicationMasterMessage.UseTokens given) {
      useTokens(given.tokens().open(security.applicationSecret(applicationId())));
    } else if (executors != null) {
      executors.receive(message);
    }
  }

  private static void useTokens(byte[] delegation) {
    try {
      UserGroupInformation.getCurrentUser()
          .addCredentials(Delegation.fromBytes(delegation).tokens());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void start(ApplicationMasterMessage.Start start, Peer sender) {
    if (driver != null) {
      throw new IllegalArgumentException(
          "A YARN application has one SparkContext, and this program has made one already."
              + " Use that one throughout, or submit in client mode.");
    }
    Settings ofContext = Settings.of(start.settings());
    ExecutorContainers containers =
        new ExecutorContainers(
            plan,
            start,
            Objects.requireNonNull(largestContainer),
            security.applicationSecret(applicationId()),
            configuration);
    Allocation allocation = new Allocation(ofContext, attempt.getAttemptId());
    allocation.want(start.executors());
    driver = sender;
    executors =
        new ExecutorPool(
            new ExecutorPool.Owner(configuration, resourceManager, events::add, this::finish),
            allocation,
            containers,
            sender.endpoint(DriverNotice.ENDPOINT, DriverNotice.PROTOCOL));
  }

  /** The context is gone. A cluster-mode program may go on without it. */
  private void letGo(Outcome inClientMode) {
    if (executors != null) {
      executors.receive(new ApplicationMasterMessage.Stop());
    }
    if (plan.program().isEmpty()) {
      finish(inClientMode);
    }
  }

  private void requireDriver() {
    Setting<Duration> limit = driver == null ? DRIVER_WAIT : TransportConf.NETWORK_TIMEOUT;
    if (System.nanoTime() - lastHeardNanos > settings.get(limit).toNanos()) {
      finish(Outcome.failure("Nothing was heard from the driver within " + limit.key() + "."));
    }
  }

  private void finish(Outcome end) {
    if (outcome == null) {
      outcome = end;
    }
  }

  private String applicationId() {
    return attempt.getApplicationId().toString();
  }

  private static String variable(Environment variable) {
    return Objects.requireNonNull(System.getenv(variable.key()), variable.key());
  }
}
