package dev.firesteel.deploy.client;

import dev.firesteel.common.Clock;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.DrainExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.Expect;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationCommand.Warn;
import dev.firesteel.deploy.daemon.AwakeTime;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.daemon.MasterLinks;
import dev.firesteel.deploy.daemon.Ticker;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.slf4j.LoggerFactory;

/** Feeds events to the {@link ApplicationState}, one at a time, and does what it says. */
final class StandaloneAppClient implements RpcEndpoint<ApplicationMessage>, MasterLinks.Owner {
  /** Called under the client's lock, so it must not block. */
  interface Listener {
    void executorLost(ExecutorLoss loss);

    void executorDraining(int executor);

    void failed(String reason);
  }

  private final ApplicationState state;
  private final Listener listener;
  private final AwakeTime time;
  private final Ticker ticker = new Ticker("application-ticker", this::tick);
  private final CompletableFuture<Boolean> firstContact = new CompletableFuture<>();
  private final CompletableFuture<String> applicationId = new CompletableFuture<>();
  private final CompletableFuture<Integer> firstGrant = new CompletableFuture<>();
  private final MasterLinks masters;
  private volatile int grantedCores;

  StandaloneAppClient(
      RpcEnv rpcEnv,
      MasterAddresses addresses,
      ApplicationState state,
      Listener listener,
      Clock clock) {
    this.masters = new MasterLinks(rpcEnv, addresses, this);
    this.state = state;
    this.listener = listener;
    this.time = new AwakeTime(clock);
  }

  /** Waits for the application's id. */
  String register(RpcEnv rpcEnv) {
    rpcEnv.setupEndpoint(ApplicationMessage.ENDPOINT, ApplicationMessage.PROTOCOL, this);
    tick();
    ticker.start();
    String problem = "Cannot register with the Master at " + masters;
    await(firstContact, MasterAddresses.PATIENCE, problem);
    return await(applicationId, MasterAddresses.ELECTION_PATIENCE, problem);
  }

  /** Waits for the Master's answer, so that the first job knows how many cores are coming. */
  void requestExecutors(int total) {
    wantExecutors(total);
    await(firstGrant, MasterAddresses.ELECTION_PATIENCE, "Cannot get executors from the Master");
  }

  synchronized void wantExecutors(int total) {
    carryOut(state.requestExecutors(total, time.millis()));
  }

  synchronized void servingWebUiAt(Optional<String> url) {
    carryOut(state.servingWebUiAt(url, time.millis()));
  }

  int grantedCores() {
    return grantedCores;
  }

  synchronized void executorConnected(int executor) {
    carryOut(state.executorConnected(executor, time.millis()));
  }

  synchronized void executorDisconnected(int executor) {
    state.executorDisconnected(executor);
  }

  synchronized void abandon(int executor) {
    carryOut(state.abandon(executor, time.millis()));
  }

  void stop(ApplicationOutcome outcome) {
    synchronized (this) {
      carryOut(state.stop(outcome));
      masters.stopDialling();
    }
    ticker.stop();
  }

  @Override
  public synchronized void receive(ApplicationMessage message, RpcCallContext call) {
    // Executors can reach this endpoint too.
    OptionalInt master = masters.placeOf(call.sender());
    if (master.isPresent()) {
      carryOut(state.receive(message, master.getAsInt(), time.millis()));
    }
  }

  @Override
  public synchronized void onDisconnected(Peer peer) {
    for (int master : masters.disconnected(peer)) {
      carryOut(state.disconnectedFromMaster(master, time.millis()));
    }
  }

  @Override
  public void connectedToMaster() {
    firstContact.complete(true);
    carryOut(state.connectedToMaster(time.millis()));
  }

  @Override
  public void noMasterAnswers(IOException why, boolean noneRuns) {
    firstContact.completeExceptionally(why);
  }

  private synchronized void tick() {
    carryOut(state.tick(time.millis()));
    masters.dial();
  }

  private void carryOut(List<ApplicationCommand> commands) {
    for (ApplicationCommand command : commands) {
      if (command instanceof TellMaster tell) {
        masters.send(tell.master(), tell.message());
      } else if (command instanceof Admit admit) {
        applicationId.complete(admit.applicationId());
      } else if (command instanceof Expect expect) {
        grantedCores = expect.cores();
        firstGrant.complete(expect.cores());
      } else if (command instanceof RemoveExecutor remove) {
        listener.executorLost(remove.loss());
      } else if (command instanceof DrainExecutor drain) {
        listener.executorDraining(drain.executor());
      } else if (command instanceof Warn warn) {
        LoggerFactory.getLogger(StandaloneSchedulerBackend.class).warn(warn.text());
      } else if (command instanceof Fail fail) {
        firstContact.completeExceptionally(new IOException(fail.reason()));
        applicationId.completeExceptionally(new IOException(fail.reason()));
        firstGrant.completeExceptionally(new IOException(fail.reason()));
        listener.failed(fail.reason());
      } else {
        throw new IllegalStateException("Nothing handles " + command.getClass() + ".");
      }
    }
  }

  private static <T> T await(CompletableFuture<T> answer, Duration limit, String problem) {
    long seconds = limit.toSeconds();
    SparkException failure;
    try {
      return answer.get(seconds, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      failure = new SparkException(problem + ": " + cause.getMessage(), cause);
    } catch (TimeoutException e) {
      failure =
          new SparkException(
              problem
                  + ": no answer in "
                  + seconds
                  + " s. Check the URL, which must name the leader, and any firewall.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failure = new SparkException(problem + ": this thread was interrupted.", e);
    }
    throw ExceptionUtils.asRuntimeException(failure);
  }
}
