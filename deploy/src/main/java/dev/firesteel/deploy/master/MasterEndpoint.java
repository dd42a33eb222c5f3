package dev.firesteel.deploy.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.Ticker;
import dev.firesteel.deploy.master.MasterCommand.Answer;
import dev.firesteel.deploy.master.MasterCommand.Erase;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.MasterCommand.Store;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.Action;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsRequest;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsResponse;
import dev.firesteel.deploy.protocol.MasterMessage.MasterSnapshotRequest;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.deploy.recovery.Candidate;
import dev.firesteel.deploy.recovery.DeposedException;
import dev.firesteel.deploy.recovery.Recovery;
import dev.firesteel.deploy.recovery.RecoveryStore;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds messages and ticks to the current term's {@link MasterState}, one at a time, and does what
 * it says. Between terms it is a standby, which answers only questions.
 */
final class MasterEndpoint implements RpcEndpoint<MasterMessage>, Candidate {
  private static final Logger LOG = LoggerFactory.getLogger(Master.class);

  final CompletableFuture<BoundPortsResponse> ports = new CompletableFuture<>();

  /** Completes if this Master can never lead again. */
  final CompletableFuture<IOException> failure = new CompletableFuture<>();

  private final String url;
  private final Settings settings;
  private final SecurityManager security;
  private final Clock clock;
  private final Ticker ticker = new Ticker("master-ticker", this::tick);
  private Optional<String> webUiUrl = Optional.empty();
  private @Nullable Term term;
  private boolean resigned;

  MasterEndpoint(String url, Settings settings, SecurityManager security, Clock clock) {
    this.url = url;
    this.settings = settings;
    this.security = security;
    this.clock = clock;
    // A standby is not to learn of a bad setting at the moment when it is needed.
    MasterRules.of(settings);
    term = Recovery.isEnabled(settings) ? null : Term.alone(settings, clock);
  }

  @Override
  public void onStart() {
    ticker.start();
  }

  @Override
  public synchronized void elected(RecoveryStore store) {
    if (resigned) {
      return;
    }
    try {
      term = Term.elected(store, settings, security, clock);
      term.state.setWebUiUrl(webUiUrl);
    } catch (IOException e) {
      failed(e);
    }
  }

  @Override
  public synchronized void deposed(String reason) {
    if (term != null) {
      term = null;
      LOG.warn("This Master no longer leads, and is STANDBY: {}", reason);
    }
  }

  @Override
  public synchronized void failed(IOException reason) {
    resign();
    failure.complete(reason);
  }

  /** For good. The connections that end from now on are not stored as losses. */
  synchronized void resign() {
    resigned = true;
    term = null;
  }

  synchronized void servingWebUiAt(String webUiUrl) {
    this.webUiUrl = Optional.of(webUiUrl);
    if (term != null) {
      term.state.setWebUiUrl(this.webUiUrl);
    }
  }

  @Override
  public synchronized void receive(MasterMessage message, RpcCallContext call) {
    if (message instanceof BoundPortsRequest request) {
      var unused = ports.thenAccept(bound -> call.reply(request, bound));
    } else if (message instanceof MasterSnapshotRequest request) {
      call.reply(
          request,
          term != null
              ? term.state.snapshot(url)
              : new MasterSnapshot(
                  url,
                  MasterSnapshot.Status.STANDBY,
                  List.of(),
                  List.of(),
                  List.of(),
                  List.of(),
                  List.of()));
    } else if (message instanceof Action action) {
      call.reply(action, act(action, call.sender()));
    } else if (term != null) {
      carryOut(term, term.state.receive(message, call.sender(), term.now()));
    }
  }

  @Override
  public synchronized void onDisconnected(Peer peer) {
    if (term != null) {
      carryOut(term, term.state.disconnected(peer, term.now()));
    }
  }

  @Override
  public void onStop() {
    ticker.stop();
  }

  private synchronized void tick() {
    if (term != null) {
      carryOut(term, term.state.tick(term.now()));
    }
  }

  private Outcome act(Action action, Peer sender) {
    if (term == null) {
      return new Outcome(false, false, "This Master is STANDBY. Ask the leader.", Optional.empty());
    }
    if (action instanceof SubmitDriver submission && !term.canStore(submission.description())) {
      return refusal(
          "The driver's arguments, settings and variables exceed 256 KiB, which is too much to store. Put them in a file.");
    }
    for (MasterCommand<Peer> done :
        carryOut(term, term.state.receive(action, sender, term.now()))) {
      if (done instanceof Answer<Peer> answer) {
        return answer.outcome();
      }
    }
    return refusal(
        "The Master could not store this, and no longer leads. Check with the next leader whether it took effect.");
  }

  /** Returns the commands that were carried out: all or none. */
  private List<MasterCommand<Peer>> carryOut(Term current, List<MasterCommand<Peer>> commands) {
    try {
      current.write(commands);
    } catch (DeposedException e) {
      deposed(String.valueOf(e.getMessage()));
      return List.of();
    } catch (IOException | IllegalArgumentException e) {
      failed(new IOException("The Master cannot write to its recovery store: " + e, e));
      return List.of();
    }
    for (MasterCommand<Peer> command : commands) {
      if (command instanceof TellWorker<Peer> tell) {
        tell.link().endpoint(WorkerMessage.ENDPOINT, WorkerMessage.PROTOCOL).send(tell.message());
      } else if (command instanceof TellApplication<Peer> tell) {
        tell.link()
            .endpoint(ApplicationMessage.ENDPOINT, ApplicationMessage.PROTOCOL)
            .send(tell.message());
      } else if (command instanceof Log<Peer> log && log.warning()) {
        LOG.warn(log.text());
      } else if (command instanceof Log<Peer> log) {
        LOG.info(log.text());
      } else if (!(command instanceof Store
          || command instanceof Erase
          || command instanceof Answer)) {
        throw new IllegalStateException("Nothing handles " + command.getClass() + ".");
      }
    }
    return commands;
  }

  private static Outcome refusal(String message) {
    return new Outcome(true, false, message, Optional.empty());
  }
}
