/**
 * The HTTP server under the pages and the REST API, and the one place that decides who may see or
 * do what. It knows no route itself. It may depend on {@code daemon}.
 */
package dev.firesteel.deploy.http;
