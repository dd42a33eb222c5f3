package dev.firesteel.network;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Echoes requests, except "throw" and "ignore", and records everything else. */
final class EchoHandler implements RpcHandler {
  final List<String> messages = new CopyOnWriteArrayList<>();
  final List<TransportClient> opened = new CopyOnWriteArrayList<>();
  final List<TransportClient> closed = new CopyOnWriteArrayList<>();
  final Map<String, StreamSource> streams = Collections.synchronizedMap(new HashMap<>());

  void offer(String streamId, byte[] bytes) {
    streams.put(streamId, new StreamSource(bytes.length, new ByteArrayInputStream(bytes)));
  }

  @Override
  public void receive(TransportClient client, ByteBuffer request, RpcResponder responder) {
    if (request.equals(Bytes.of("throw"))) {
      throw new IllegalStateException("thrown on request");
    } else if (!request.equals(Bytes.of("ignore"))) {
      responder.reply(request);
    }
  }

  @Override
  public void receive(TransportClient client, ByteBuffer message) {
    messages.add(Bytes.text(message));
  }

  @Override
  public Optional<StreamSource> openStream(TransportClient client, String streamId) {
    return Optional.ofNullable(streams.remove(streamId));
  }

  @Override
  public void channelActive(TransportClient client) {
    opened.add(client);
  }

  @Override
  public void channelInactive(TransportClient client) {
    closed.add(client);
  }
}
