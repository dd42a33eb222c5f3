package dev.firesteel.deploy.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.AwakeTime;
import dev.firesteel.deploy.master.MasterCommand.Erase;
import dev.firesteel.deploy.master.MasterCommand.Store;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.recovery.RecoveryStore;
import dev.firesteel.rpc.Peer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One spell of leadership: its state, its clock and, with recovery, its store. */
final class Term {
  private record Storage(RecoveryStore store, StoredFormat format) {}

  final MasterState<Peer> state;
  private final AwakeTime time;
  private final @Nullable Storage storage;

  private Term(MasterState<Peer> state, Clock clock, @Nullable Storage storage) {
    this.state = state;
    this.time = new AwakeTime(clock);
    this.storage = storage;
  }

  static Term alone(Settings settings, Clock clock) {
    return new Term(MasterState.alone(settings, clock.millis()), clock, null);
  }

  static Term elected(RecoveryStore store, Settings settings, SecurityManager security, Clock clock)
      throws IOException {
    StoredFormat format = new StoredFormat(security);
    List<Stored> entries = new ArrayList<>();
    for (Map.Entry<String, byte[]> stored : store.recovered().entrySet()) {
      try {
        entries.add(format.decode(stored.getValue()));
      } catch (IOException e) {
        throw new IOException(
            "Cannot read the recovery record "
                + stored.getKey()
                + ". Delete it, or the whole store. "
                + e.getMessage(),
            e);
      }
    }
    return new Term(
        MasterState.elected(settings, store.term(), entries, clock.millis()),
        clock,
        new Storage(store, format));
  }

  long now() {
    return time.millis();
  }

  boolean canStore(DriverDescription description) {
    return storage == null || storage.format.fits(description);
  }

  /** Returns once the writes among the commands are durable. */
  void write(List<MasterCommand<Peer>> commands) throws IOException {
    if (storage == null) {
      return;
    }
    for (MasterCommand<Peer> command : commands) {
      if (command instanceof Store<Peer> put) {
        storage.store.put(put.key(), storage.format.encode(put.entry()));
      } else if (command instanceof Erase<Peer> erase) {
        storage.store.remove(erase.key());
      }
    }
  }
}
