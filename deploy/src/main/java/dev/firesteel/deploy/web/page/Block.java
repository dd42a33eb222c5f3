package dev.firesteel.deploy.web.page;

/** One part of a page: the values that its template shows. */
public interface Block {
  String template();
}
