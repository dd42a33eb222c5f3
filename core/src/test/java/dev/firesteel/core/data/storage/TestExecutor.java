package dev.firesteel.core.data.storage;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.shuffle.ShuffleManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The real storage and shuffle of one executor, with a small budget. */
public final class TestExecutor implements AutoCloseable {
  /** Map output stays plain, so that a fault at a chosen byte of a connection always comes. */
  public static final Settings SETTINGS =
      SecurityManager.withSecret(Settings.empty())
          .with("spark.shuffle.compress", "false")
          .with("spark.shuffle.io.maxRetries", "0");

  public final MemoryManager memory;
  public final RecordSerializer serializer;
  public final BlockTransfer transfer;
  public final BlockManager blocks;
  public final ShuffleManager shuffles;
  private final Settings settings;
  private final Path folder;
  private final ScratchSpace scratch;

  public TestExecutor(String id, long budget, Path parent) throws IOException {
    this(id, budget, parent, SETTINGS);
  }

  public TestExecutor(String id, long budget, Path parent, Settings settings) throws IOException {
    this.settings = settings;
    folder = Files.createDirectories(parent.resolve(id));
    scratch = Fixtures.scratch(folder, settings);
    memory = Fixtures.memory(budget, 2);
    serializer = new RecordSerializer(settings, TestExecutor.class::getClassLoader);
    transfer = new BlockTransfer(id, settings);
    blocks = new BlockManager(serializer, memory, scratch, transfer);
    shuffles =
        new ShuffleManager(
            settings, serializer, memory, scratch, transfer, new FileSystems(settings));
  }

  public TestExecutor listening() throws IOException {
    transfer.listen(Hosts.LOOPBACK, Hosts.LOOPBACK, new SecurityManager(settings));
    return this;
  }

  public BlockServerId id() {
    return transfer.id();
  }

  public List<Path> files() {
    return Fixtures.filesIn(folder);
  }

  public boolean holdsNothing() {
    return memory.used() == 0 && files().isEmpty();
  }

  @Override
  public void close() {
    transfer.close();
    shuffles.close();
    blocks.close();
    scratch.close();
  }
}
