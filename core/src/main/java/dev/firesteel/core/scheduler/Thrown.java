package dev.firesteel.core.scheduler;

/** What a task threw, as text. {@code stackTrace} is what {@code printStackTrace} prints. */
public record Thrown(String className, String message, String stackTrace) {}
