package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.client.ApplicationCommand;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.DrainExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationState;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import java.util.BitSet;
import java.util.List;

/** One application's driver, and the executors that its scheduler would use. */
final class SimulatedApplication extends Client {
  final ApplicationDescription description;
  private final Admissions admissions;
  private final ApplicationState state;
  private final BitSet used = new BitSet();
  private final BitSet removed = new BitSet();
  private int wanted;
  private int mostEverWanted;
  private boolean admitted;
  private String id = "";
  private String ending = "";

  SimulatedApplication(
      ApplicationDescription description, World world, Admissions admissions, Settings settings) {
    super(world);
    this.description = description;
    this.admissions = admissions;
    this.state = new ApplicationState(description, settings);
  }

  void tick(List<SimulatedMaster> masters) {
    if (isAlive()) {
      dial(masters);
      carryOut(state.tick(world.now()));
    }
  }

  @Override
  void onConnected() {
    carryOut(state.connectedToMaster(world.now()));
  }

  @Override
  void onMessage(Object message, int master) {
    carryOut(state.receive((ApplicationMessage) message, master, world.now()));
  }

  @Override
  void onDisconnected(int master) {
    carryOut(state.disconnectedFromMaster(master, world.now()));
  }

  /** Releases those that are now too many, as dynamic allocation does. */
  void want(int total) {
    if (admitted) {
      wanted = total;
      mostEverWanted = Math.max(mostEverWanted, total);
      carryOut(state.requestExecutors(total, world.now()));
      while (used.cardinality() > total) {
        abandon(used.nextSetBit(0));
      }
    }
  }

  void executorConnected(int executor) {
    used.set(executor, !removed.get(executor));
    carryOut(state.executorConnected(executor, world.now()));
  }

  void executorDisconnected(int executor) {
    used.clear(executor);
    state.executorDisconnected(executor);
  }

  void abandon(int executor) {
    used.clear(executor);
    carryOut(state.abandon(executor, world.now()));
  }

  void finish() {
    carryOut(state.stop(new ApplicationOutcome(ApplicationOutcome.Kind.FINISHED, "")));
    end("finished");
  }

  void end(String how) {
    ending = how;
    hangUp();
  }

  String id() {
    return id;
  }

  String ending() {
    return ending;
  }

  int wanted() {
    return wanted;
  }

  int mostEverWanted() {
    return mostEverWanted;
  }

  boolean isAlive() {
    return ending.isEmpty();
  }

  boolean uses(int executor) {
    return isAlive() && used.get(executor);
  }

  private void carryOut(List<ApplicationCommand> commands) {
    if (!isAlive()) {
      return;
    }
    for (ApplicationCommand command : commands) {
      if (command instanceof TellMaster tell) {
        send(tell.master(), tell.message());
      } else if (command instanceof Admit admit) {
        id = admit.applicationId();
        world.after(world.between(1, world.mishap(20) ? 5_000 : 10), this::admitAndAsk);
      } else if (command instanceof RemoveExecutor remove) {
        remove(remove.loss().executor());
      } else if (command instanceof DrainExecutor drain) {
        world.after(world.between(1, 12_000), () -> abandon(drain.executor()));
      } else if (command instanceof Fail fail) {
        world.noteLoss();
        end(fail.reason());
      }
    }
  }

  private void admitAndAsk() {
    admissions.admit(id, this);
    admitted = true;
    want(world.coin() ? Integer.MAX_VALUE : world.between(1, 3));
  }

  private void remove(int executor) {
    if (removed.get(executor)) {
      throw new AssertionError(id + " was told twice that executor " + executor + " is lost");
    }
    world.noteLoss();
    removed.set(executor);
    used.clear(executor);
  }
}
