/**
 * The HTTP server under the web UI and the REST API, and the one place that decides who may see or
 * do what. It knows no route itself.
 */
package dev.firesteel.monitoring.http;
