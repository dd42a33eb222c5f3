package dev.firesteel.deploy.web.page;

import java.util.List;

/** Which part of something long is shown, and the ways to the others. */
public record Pager(String position, List<Link> steps) {}
