package dev.firesteel.core.data.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says which hosts store most of a partition. It asks once for each file. */
public final class BlockHosts {
  private static final int MOST_HOSTS = 3;

  private final Map<InputFile, List<FileSystem.Block>> blocks = new IdentityHashMap<>();

  public synchronized List<String> of(FileSplit[] partition) {
    Map<String, Long> bytes = new LinkedHashMap<>();
    for (FileSplit split : partition) {
      for (FileSystem.Block block : blocksOf(split.file())) {
        long shared = Math.min(split.end(), block.end()) - Math.max(split.start(), block.start());
        if (shared > 0) {
          block.hosts().forEach(host -> bytes.merge(host, shared, Long::sum));
        }
      }
    }
    if (bytes.isEmpty()) {
      return List.of();
    }
    List<Map.Entry<String, Long>> ranked = new ArrayList<>(bytes.entrySet());
    ranked.sort(Map.Entry.<String, Long>comparingByValue().reversed());
    return ranked.stream().limit(MOST_HOSTS).map(Map.Entry::getKey).toList();
  }

  private List<FileSystem.Block> blocksOf(InputFile file) {
    List<FileSystem.Block> known = blocks.get(file);
    if (known == null) {
      try {
        known = file.fileSystem().blocks(file);
      } catch (IOException e) {
        // The task that reads the file decides what its failure means.
        known = List.of();
      }
      blocks.put(file, known);
    }
    return known;
  }
}
