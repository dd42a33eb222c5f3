package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.BlockService;
import dev.firesteel.core.data.storage.BlockTransfer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that another executor has. Each reply tells where the next request starts, which is sent
 * at once, from the network thread, while the window has room. Every server has a window of its
 * own, so the block that is needed next never waits behind others.
 */
final class RemoteBlocks implements BlockSource, BiConsumer<ByteBuffer, @Nullable Throwable> {
  private static final int SMALLEST_REPLY = 4 << 10;

  /** More would only keep the collector busy. A slow link gets the whole window. */
  private static final int MOST_AHEAD_ON_FAST_LINK = 8;

  private static final int MOST_TASKS_IN_REQUEST = 2048;

  private final BlockTransfer transfer;
  private final BlockServerId server;
  private final int shuffleId;
  private final int partition;
  private final long[] tasks;
  private final Runnable throwIfKilled;
  private final int replyBytes;
  private final int repliesAhead;

  // Guarded by this.
  private final Queue<CompletableFuture<FetchReply>> replies = new ArrayDeque<>();
  private @Nullable CompletableFuture<FetchReply> inFlight;
  private int nextBlock;
  private long nextOffset;
  private boolean stopped;

  // The consumer's own.
  private ByteBuffer pieces = ByteBuffer.allocate(0);
  private int wholeBlocksLeft;
  private int pieceLeft;
  private boolean pieceEndsBlock;

  RemoteBlocks(
      BlockTransfer transfer, BlockServerId server, BlockRange blocks, Runnable throwIfKilled) {
    this.transfer = transfer;
    this.server = server;
    this.shuffleId = blocks.shuffleId();
    this.partition = blocks.partition();
    this.tasks = blocks.tasks();
    this.nextOffset = blocks.offset();
    this.throwIfKilled = throwIfKilled;
    long windowBytes = blocks.windowBytes();
    replyBytes =
        (int) Math.max(SMALLEST_REPLY, Math.min(BlockService.LARGEST_REPLY, windowBytes / 2));
    int mostAhead = transfer.isSlow(server) ? Integer.MAX_VALUE : MOST_AHEAD_ON_FAST_LINK;
    // One more reply is being consumed.
    repliesAhead = (int) Math.max(1, Math.min(mostAhead, windowBytes / replyBytes - 1));
  }

  void requestAhead() {
    FetchRequest request;
    synchronized (this) {
      if (stopped
          || inFlight != null
          || nextBlock == tasks.length
          || replies.size() >= repliesAhead) {
        return;
      }
      inFlight = new CompletableFuture<>();
      replies.add(inFlight);
      int end = Math.min(tasks.length, nextBlock + MOST_TASKS_IN_REQUEST);
      request =
          new FetchRequest(
              shuffleId,
              partition,
              nextOffset,
              replyBytes,
              Arrays.copyOfRange(tasks, nextBlock, end));
    }
    var unused =
        transfer
            .request(server, BlockService.Kind.READ_SHUFFLE, request.encode())
            .whenComplete(this);
  }

  /** Takes the answer to the request in flight. */
  @Override
  public void accept(ByteBuffer bytes, @Nullable Throwable failure) {
    synchronized (this) {
      CompletableFuture<FetchReply> waiting = inFlight;
      if (waiting == null) {
        return;
      }
      if (failure != null) {
        // It stays in flight, so that nothing more is asked.
        waiting.completeExceptionally(failure);
        return;
      }
      FetchReply reply = FetchReply.decode(bytes);
      nextBlock += reply.wholeBlocks();
      nextOffset = (reply.wholeBlocks() == 0 ? nextOffset : 0) + reply.cutLength();
      inFlight = null;
      waiting.complete(reply);
    }
    requestAhead();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (pieceLeft == 0) {
      if (pieceEndsBlock) {
        pieceEndsBlock = false;
        return -1;
      }
      if (!pieces.hasRemaining()) {
        takeReply();
      }
      pieceLeft = pieces.getInt();
      pieceEndsBlock = wholeBlocksLeft-- > 0;
    }
    int count = Math.min(length, pieceLeft);
    pieces.get(into, offset, count);
    pieceLeft -= count;
    return count;
  }

  private void takeReply() throws IOException {
    requestAhead();
    FetchReply reply = transfer.await(oldestReply(), server, throwIfKilled);
    synchronized (this) {
      var unused = replies.poll();
    }
    requestAhead();
    pieces = reply.pieces();
    wholeBlocksLeft = reply.wholeBlocks();
  }

  private synchronized CompletableFuture<FetchReply> oldestReply() {
    return replies.element();
  }

  @Override
  public synchronized boolean isBroken() {
    return inFlight != null && inFlight.isCompletedExceptionally();
  }

  @Override
  public synchronized void close() {
    stopped = true;
    replies.clear();
  }
}
