package dev.firesteel.monitoring.http;

/** Ends a request with a status, and a message that the client sees as plain text. */
public final class HttpException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public HttpException(int status, String message) {
    super(message);
    this.status = status;
  }

  int status() {
    return status;
  }

  HttpResponse toResponse() {
    return HttpResponse.text(getMessage() + "\n").withStatus(status);
  }
}
