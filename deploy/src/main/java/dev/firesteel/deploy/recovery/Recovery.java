package dev.firesteel.deploy.recovery;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** Chooses the store and the election that {@code spark.deploy.recoveryMode} asks for. */
public final class Recovery {
  enum Mode {
    NONE,
    FILESYSTEM,
    ZOOKEEPER,
    ROCKSDB,
    CUSTOM
  }

  static final Setting<Mode> MODE =
      Setting.choice("spark.deploy.recoveryMode", Mode.NONE)
          .describedAs(
              "Where a Master keeps what the next one needs: `NONE`, `FILESYSTEM` or `ZOOKEEPER`.");
  static final Setting<String> FOLDER =
      Setting.string("spark.deploy.recoveryDirectory", "")
          .describedAs("The folder of `FILESYSTEM` recovery.");

  private Recovery() {}

  public static boolean isEnabled(Settings settings) {
    return settings.get(MODE) != Mode.NONE;
  }

  /**
   * Enters the election. Without ZooKeeper there is no rival: the candidate is elected before this
   * returns, or this throws.
   *
   * @param recordVersion that of the candidate's records; a store with any other is refused
   */
  public static Election stand(
      Settings settings, SecurityManager security, int recordVersion, Candidate candidate) {
    RecordFormat format = new RecordFormat(recordVersion);
    Mode mode = settings.get(MODE);
    return switch (mode) {
      case NONE -> {
        candidate.elected(new NoStore(RecordFormat.termAfter(0)));
        yield () -> {};
      }
      case FILESYSTEM -> leadFromFolder(settings.get(FOLDER), format, candidate);
      case ZOOKEEPER -> ZooKeeperElection.enter(settings, security, format, candidate);
      case ROCKSDB, CUSTOM ->
          throw new IllegalArgumentException(
              MODE.key()
                  + "="
                  + mode
                  + " is not supported. Use FILESYSTEM for one Master, or ZOOKEEPER for several.");
    };
  }

  private static Election leadFromFolder(String folder, RecordFormat format, Candidate candidate) {
    if (folder.isBlank()) {
      throw new IllegalArgumentException(
          "FILESYSTEM recovery needs a folder. Set " + FOLDER.key() + ".");
    }
    FolderStore store;
    try {
      store = FolderStore.open(Path.of(folder), format);
    } catch (UnusableStoreException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot use " + FOLDER.key() + "=" + folder + ": " + e, e);
    }
    try {
      candidate.elected(store);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    return store;
  }

  private record NoStore(long term) implements RecoveryStore {
    @Override
    public Map<String, byte[]> recovered() {
      return Map.of();
    }

    @Override
    public void put(String key, byte[] value) {}

    @Override
    public void remove(String key) {}
  }
}
