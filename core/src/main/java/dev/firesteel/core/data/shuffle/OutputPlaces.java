package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.storage.BlockTransfer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** This executor's way to each {@link OutputPlace}. */
final class OutputPlaces {
  private final MapOutputStore own;
  private final BlockTransfer transfer;
  private final FileSystems files;
  private final long windowBytes;

  /** Each remembers its directory, which is read once. */
  private final Map<String, FallbackFile> opened = new ConcurrentHashMap<>();

  OutputPlaces(MapOutputStore own, BlockTransfer transfer, FileSystems files, long windowBytes) {
    this.own = own;
    this.transfer = transfer;
    this.files = files;
    this.windowBytes = windowBytes;
  }

  /** How much one reader may fetch ahead, from all places together. */
  long windowBytes() {
    return windowBytes;
  }

  boolean isHere(OutputPlace place) {
    return place instanceof OutputPlace.OnExecutor executor && transfer.isLocal(executor.server());
  }

  OutputStorage storageAt(OutputPlace place) {
    if (place instanceof OutputPlace.OnExecutor executor) {
      return isHere(place) ? own : new PeerStorage(transfer, executor.server());
    }
    return opened.computeIfAbsent(
        place.holder(), path -> new FallbackFile(files.forPath(path), path));
  }

  void forget(int shuffleId) {
    if (!opened.isEmpty()) {
      opened.values().removeIf(file -> file.isOf(shuffleId));
    }
  }
}
