package dev.firesteel.network;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the frames that a peer sends to whoever serves them, and sends the answers back. */
final class RequestHandler {
  private static final Logger LOG = LoggerFactory.getLogger(RequestHandler.class);

  private final Connection connection;
  private final TransportClient client;
  private final RpcHandler handler;

  RequestHandler(Connection connection, TransportClient client, RpcHandler handler) {
    this.connection = connection;
    this.client = client;
    this.handler = handler;
  }

  void serve(Frame frame) throws ProtocolException {
    if (frame instanceof Frame.OneWayMessage message) {
      handler.receive(client, message.body());
    } else if (frame instanceof Frame.RpcRequest request) {
      try {
        handler.receive(client, request.body(), new Responder(request.requestId()));
      } catch (RuntimeException e) {
        LOG.warn("A request from {} failed: {}", client, e.toString());
        refuse(frame, RemoteFailureException.describe(e));
      }
    } else if (frame instanceof Frame.StreamRequest request) {
      serveStream(request);
    } else if (frame instanceof Frame.ChunkFetchRequest) {
      refuse(frame, "This server has no chunks; it serves requests and streams.");
    } else {
      client.onStreamFrame(frame);
    }
  }

  /** Serves nothing but the handshake. Returns whether the peer may stay. */
  boolean serveHandshake(Frame frame, Opening opening) {
    try {
      if (!(frame instanceof Frame.RpcRequest request)) {
        throw new ProtocolException("Nothing is served before authentication.");
      }
      opening.respond(request.body(), new Responder(request.requestId()));
      return true;
    } catch (IOException e) {
      if (!TlsPolicy.REQUIRED.equals(e.getMessage())) {
        LOG.warn("Refused {}: {}", client, e.getMessage());
      }
      refuse(frame, RemoteFailureException.describe(e));
      return false;
    }
  }

  private void serveStream(Frame.StreamRequest request) {
    try {
      Optional<StreamSource> source = handler.openStream(client, request.streamId());
      if (source.isPresent()) {
        connection.send(new Outgoing.Stream(request.streamId(), source.get()));
      } else {
        refuse(request, "Stream '" + request.streamId() + "' was not found.");
      }
    } catch (IOException | RuntimeException e) {
      refuse(request, RemoteFailureException.describe(e));
    }
  }

  private void refuse(Frame frame, String reason) {
    if (frame instanceof Frame.RpcRequest request) {
      send(FrameHeaders.rpcFailure(request.requestId(), reason));
    } else if (frame instanceof Frame.StreamRequest request) {
      send(FrameHeaders.streamFailure(request.streamId(), reason));
    } else if (frame instanceof Frame.ChunkFetchRequest request) {
      send(FrameHeaders.chunkFetchFailure(request.streamId(), request.chunkIndex(), reason));
    }
  }

  private void send(ByteBuffer header, ByteBuffer... body) {
    connection.send(new Outgoing.Buffers(header, body));
  }

  private final class Responder implements RpcResponder {
    private final long requestId;

    Responder(long requestId) {
      this.requestId = requestId;
    }

    @Override
    public void reply(ByteBuffer... body) {
      try {
        send(FrameHeaders.rpcResponse(requestId, client.checkedSize(body)), body);
      } catch (IllegalArgumentException tooLarge) {
        fail(RemoteFailureException.describe(tooLarge));
      }
    }

    @Override
    public void fail(String message) {
      send(FrameHeaders.rpcFailure(requestId, message));
    }
  }
}
