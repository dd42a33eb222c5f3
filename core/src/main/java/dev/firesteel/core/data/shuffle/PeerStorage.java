package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.BlockTransfer;

/** The map output that another executor serves. */
record PeerStorage(BlockTransfer transfer, BlockServerId server) implements OutputStorage {
  @Override
  public BlockSource open(BlockRange blocks, Runnable throwIfKilled) {
    RemoteBlocks remote = new RemoteBlocks(transfer, server, blocks, throwIfKilled);
    remote.requestAhead();
    return remote;
  }
}
