package dev.firesteel.core.data.storage;

import dev.firesteel.common.Threads;
import dev.firesteel.core.data.compression.ByteCodec;
import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.compression.Piece;
import dev.firesteel.core.data.storage.BlockMessages.BlockReply;
import dev.firesteel.core.data.storage.BlockMessages.BlockRequest;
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
  private final Compressor compressor;
  private final ExecutorService disk =
      Executors.newFixedThreadPool(DISK_THREADS, Threads.factory("firesteel-blocks"));

  BlockRequestHandler(Map<BlockService.Kind, BlockService> services, Compressor compressor) {
    this.compressor = compressor;
    this.services = services;
  }

  @Override
  public void receive(TransportClient client, ByteBuffer request, RpcResponder responder) {
    long began = System.nanoTime();
    if (!tryAnswer(request.duplicate(), responder, began, false)) {
      disk.execute(() -> tryAnswer(request, responder, began, true));
    }
  }

  private boolean tryAnswer(
      ByteBuffer message, RpcResponder responder, long began, boolean mayBlock) {
    try {
      BlockRequest request = BlockRequest.decode(message);
      BlockService service = services.get(request.kind());
      if (service == null) {
        throw new IOException("it does not serve " + request.kind());
      }
      ByteCodec codec =
          compressor.choose(service.payloadOf(request.body().duplicate()), request.wanted());
      ByteBuffer reply = service.answer(request.body(), mayBlock);
      if (reply == null) {
        return false;
      }
      boolean fits = reply.remaining() <= BlockMessages.LARGEST_COMPRESSED_REPLY;
      Piece body = Piece.of(reply, fits ? codec : ByteCodec.NONE, compressor);
      responder.reply(new BlockReply(body, System.nanoTime() - began).encode());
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
