// The renderer, the camera, the sky and the sun, which all scenes share.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import type { Light, Scene } from "./scene.ts";

const FIELD_OF_VIEW = 40;
/** In a view narrower than this the camera zooms out, so that a phone loses nothing at the sides. */
const WIDEST_UNZOOMED = 1.05;
/** Denser screens cost more than they show. */
const MOST_PIXEL_RATIO = 2;
const SHADOW_PIXELS = 2048;
const SUN_INTENSITY = 2.6;
/** The share of the visibility at which haze begins. */
const HAZE_START = 0.25;

/** A dome that fades from the haze at the horizon to the zenith. */
function sky({ zenith, horizon, visibility }: Light): THREE.Mesh {
  const dome = new THREE.SphereGeometry(visibility, 24, 48);
  const places = dome.getAttribute("position");
  const colours = Array.from({ length: places.count }, (_, index) => {
    const height = THREE.MathUtils.smoothstep(places.getY(index) / visibility, 0, 0.45);
    return new THREE.Color(horizon).lerp(new THREE.Color(zenith), height).toArray();
  });
  dome.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  const unlit = { vertexColors: true, side: THREE.BackSide, fog: false, toneMapped: false, depthWrite: false };
  return Object.assign(new THREE.Mesh(dome, new THREE.MeshBasicMaterial(unlit)), { renderOrder: -1 });
}

function dispose(root: THREE.Object3D): void {
  root.traverse((object) => {
    if (object instanceof THREE.InstancedMesh) object.dispose();
    const { geometry, material } = object as Partial<THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>>;
    for (const owned of [geometry, material, material?.map, material?.normalMap]) owned?.dispose();
  });
}

export class Studio {
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly orbit: OrbitControls;
  /** Whether the picture is out of date. A paused scene is drawn only then. */
  isStale = true;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #room = new THREE.Scene();
  readonly #sun = new THREE.DirectionalLight(undefined, SUN_INTENSITY);
  readonly #toSun = new THREE.Vector3();
  #sky = new THREE.Object3D();
  #set = new THREE.Group();

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    const surroundings = new THREE.PMREMGenerator(this.#renderer);
    this.#room.environment = surroundings.fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 }).texture;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.#sun.shadow.radius = 2.5;
    this.#room.add(this.#sun, this.#sun.target);

    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.maxPolarAngle = 0.49 * Math.PI;
    this.orbit.addEventListener("change", () => (this.isStale = true));
    new ResizeObserver(() => {
      this.#resize();
    }).observe(canvas);
    this.#resize();
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.camera.zoom = Math.min(1, this.camera.aspect / WIDEST_UNZOOMED);
    this.camera.updateProjectionMatrix();
    this.isStale = true;
  }

  /** Clears the last scene away, and returns an empty set under this one's light. */
  dress({ camera: [from, to], light }: Scene): THREE.Group {
    dispose(this.#set.removeFromParent());
    this.#sky = sky(light);
    this.#set = new THREE.Group().add(this.#sky);
    this.#room.add(this.#set);
    this.#room.fog = new THREE.Fog(light.horizon, HAZE_START * light.visibility, light.visibility);
    this.#room.environmentIntensity = light.ambient;

    const reach = this.#toSun.copy(light.from).length();
    const { shadow, color } = this.#sun;
    color.set(light.sun);
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: -reach,
      far: 3 * reach,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (3 * reach) / SHADOW_PIXELS;

    Object.assign(this.camera, { near: light.visibility / 1000, far: 2 * light.visibility });
    this.camera.updateProjectionMatrix();
    this.camera.position.copy(from);
    this.orbit.target.copy(to);
    this.orbit.maxDistance = light.visibility / 2;
    this.orbit.update();
    this.isStale = true;
    return this.#set;
  }

  render(): void {
    this.orbit.update();
    this.#sky.position.copy(this.camera.position);
    this.#sun.target.position.copy(this.orbit.target);
    this.#sun.position.addVectors(this.orbit.target, this.#toSun);
    this.#renderer.render(this.#room, this.camera);
    this.isStale = false;
  }
}
