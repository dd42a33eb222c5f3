package dev.firesteel.core.data.storage;

import dev.firesteel.common.Threads;
import dev.firesteel.network.RpcHandler;
import dev.firesteel.network.RpcResponder;
import dev.firesteel.network.TransportClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Answers from memory on the network thread, and passes what needs the disk to a few threads that
 * start when first needed.
 */
final class BlockRequestHandler implements RpcHandler {
  private static final int DISK_THREADS = 4;
  private static final long SECONDS_TO_STOP = 2;

  private final Map<BlockService.Kind, BlockService> services;
  private final ExecutorService disk =
      Executors.newFixedThreadPool(DISK_THREADS, Threads.factory("firesteel-blocks"));

  BlockRequestHandler(Map<BlockService.Kind, BlockService> services) {
    this.services = services;
  }

  @Override
  public void receive(TransportClient client, ByteBuffer request, RpcResponder responder) {
    if (!tryAnswer(request.duplicate(), responder, false)) {
      disk.execute(() -> tryAnswer(request, responder, true));
    }
  }

  private boolean tryAnswer(ByteBuffer request, RpcResponder responder, boolean mayBlock) {
    try {
      BlockService.Kind kind = BlockMessages.readKind(request);
      BlockService service = services.get(kind);
      if (service == null) {
        throw new IOException("it does not serve " + kind);
      }
      ByteBuffer reply = service.answer(BlockMessages.verify(request), mayBlock);
      if (reply == null) {
        return false;
      }
      responder.reply(BlockMessages.header(reply), reply);
    } catch (IOException e) {
      responder.fail(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      // Whatever went wrong, the peer must not be left waiting.
      responder.fail(e.toString());
    }
    return true;
  }

  void close() {
    disk.shutdownNow();
    try {
      // Bounded, since a thread may be inside a user's writeObject.
      disk.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
