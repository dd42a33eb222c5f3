/**
 * Reads custom resources' JSON on behalf of core, which has no JSON library. Depends on core alone.
 */
package dev.firesteel.deploy.resources;
