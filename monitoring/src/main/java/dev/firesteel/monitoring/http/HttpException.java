package dev.firesteel.monitoring.http;

/** Ends a request with a status, and a message for the client. */
public final class HttpException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public HttpException(int status, String message) {
    super(message);
    this.status = status;
  }

  public int status() {
    return status;
  }

  HttpResponse toResponse() {
    return HttpResponse.text(getMessage() + "\n").withStatus(status);
  }
}
