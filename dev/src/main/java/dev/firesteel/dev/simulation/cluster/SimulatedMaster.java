package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.master.MasterCommand;
import dev.firesteel.deploy.master.MasterCommand.Answer;
import dev.firesteel.deploy.master.MasterCommand.Erase;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.MasterCommand.Store;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.master.MasterState;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One Master process. Once deposed, it goes on talking until it is told, or a write fails. */
final class SimulatedMaster {
  private final World world;
  private final Settings settings;
  private final SimulatedStore store;
  private final Admissions admissions;
  private final List<Link> links = new ArrayList<>();
  private @Nullable MasterState<Link> state;
  private long term;
  private long ledSince;
  private boolean alive = true;

  SimulatedMaster(World world, Settings settings, SimulatedStore store, Admissions admissions) {
    this.world = world;
    this.settings = settings;
    this.store = store;
    this.admissions = admissions;
  }

  void leadAlone() {
    ledSince = world.now();
    state = MasterState.alone(settings, ledSince);
  }

  void elect() {
    term = store.beginTerm();
    ledSince = world.now();
    state = MasterState.elected(settings, term, store.entries(), ledSince);
  }

  void stepDownIfDeposed() {
    if (term != store.term()) {
      state = null;
    }
  }

  Link accept(Client client, int place) {
    Link link = new Link(world, client, this, place);
    links.add(link);
    return link;
  }

  /** Returns the answer, if the message has one and this Master gives it. */
  Optional<Outcome> receive(MasterMessage message, Link link) {
    return state == null
        ? Optional.empty()
        : carryOut(state.receive(message, link, world.now() - ledSince));
  }

  void disconnected(Link link) {
    if (state != null) {
      carryOut(state.disconnected(link, world.now() - ledSince));
    }
  }

  void tick() {
    if (state != null) {
      carryOut(state.tick(world.now() - ledSince));
    }
  }

  void crash() {
    alive = false;
    state = null;
    links.forEach(Link::cut);
  }

  boolean isAlive() {
    return alive;
  }

  boolean leads() {
    return state != null && term == store.term();
  }

  MasterSnapshot snapshot() {
    return Objects.requireNonNull(state).snapshot("");
  }

  List<Link> openLinks() {
    links.removeIf(link -> !link.isOpen());
    return links;
  }

  private Optional<Outcome> carryOut(List<MasterCommand<Link>> commands) {
    Optional<Outcome> answer = Optional.empty();
    for (MasterCommand<Link> command : commands) {
      if (command instanceof TellWorker<Link> tell) {
        admissions.checkAssignment(
            (Assignment) tell.message(), (SimulatedWorker) tell.link().client());
        tell.link().toClient(tell.message());
      } else if (command instanceof TellApplication<Link> tell) {
        tell.link().toClient(tell.message());
      } else if (command instanceof Answer<Link> reply) {
        answer = Optional.of(reply.outcome());
      } else if (!(command instanceof Log<Link>) && !write(command)) {
        return Optional.empty();
      }
    }
    return answer;
  }

  /** False if this Master is fenced, or dies at this very point. */
  private boolean write(MasterCommand<Link> command) {
    if (term != store.term()) {
      state = null;
      return false;
    }
    if (command instanceof Store<Link> put && put.entry() instanceof ApplicationEntry application) {
      admissions.checkLimits(application);
    }
    if (term == 0) {
      return true;
    }
    if (command instanceof Store<Link> put) {
      store.put(put.key(), put.entry());
    } else {
      store.remove(((Erase<Link>) command).key());
    }
    if (world.mishap(2)) {
      crash();
    }
    return alive;
  }
}
