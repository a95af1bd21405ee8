# Makes these samples, with Pillow, pillow-heif, ImageMagick, ExifTool and libheif's heif-enc. Upright, each has red top left and blue bottom right.
import shutil
import subprocess
import pillow_heif
from PIL import Image


def picture(width, height, mode="RGB"):
    image = Image.new("RGBA", (width, height), (0, 0, 0, 0) if mode == "RGBA" else "white")
    image.paste("red", (0, 0, width // 2, height // 2))
    image.paste("blue", (width // 2, height // 2, width, height))
    return image.convert(mode)


def exif(orientation=1):
    tags = Image.Exif()
    tags.update({0x10F: "SecretMaker", 0x112: orientation})
    return tags


small = picture(96, 64)
flip = Image.Transpose
stored = [flip.FLIP_LEFT_RIGHT, flip.ROTATE_180, flip.FLIP_TOP_BOTTOM, flip.TRANSPOSE, flip.ROTATE_90, flip.TRANSVERSE, flip.ROTATE_270]
for orientation, way in enumerate(stored, 2):
    small.transpose(way).save(f"turned-{orientation}.jpg", exif=exif(orientation), optimize=True)
small.save("small.jpg", exif=exif(), comment="SecretMaker", progressive=True)
small.save("small.png", exif=exif())
small.transpose(flip.ROTATE_90).save("turned.png", exif=exif(6))
small.transpose(flip.ROTATE_90).save("turned.webp", exif=exif(6))
picture(96, 64, "CMYK").save("inks.jpg")
picture(96, 64, "RGBA").save("clear.webp", lossless=True)
for name in ["moving.gif", "moving.webp"]:
    small.save(name, save_all=True, append_images=[Image.new("RGB", small.size, "green")])
picture(4032, 2688).transpose(flip.ROTATE_90).save("camera.jpg", exif=exif(6), quality=20, progressive=True)
picture(2400, 1600, "RGBA").save("large.png", exif=exif())
# A camera puts the turn in the container and in Exif. libheif 1.15 puts it in Exif alone.
pillow_heif.from_pillow(small.transpose(flip.ROTATE_90)).save("turned.heic", exif=exif(6).tobytes())
subprocess.run(["heif-enc", "turned-6.jpg", "-o", "exif-only.heic"], check=True)
subprocess.run(["magick", "turned.png", "-auto-orient", "-strip", "-interlace", "PNG", "-define", "png:bit-depth=2", "-define", "png:color-type=3", "interlaced.png"], check=True)
subprocess.run(["magick", "clear.webp", "-strip", "PNG64:deep.png"], check=True)
for ending in ["jpg", "png", "webp", "heic"]:
    source = f"turned.{ending}".replace("turned.jpg", "turned-6.jpg")
    tags = ["-DateTimeOriginal=2019:07:14 09:30:00", "-OffsetTimeOriginal=+02:00", "-GPSLatitude=59.3", "-GPSLatitudeRef=N"]
    shutil.copy(source, f"dated.{ending}")
    subprocess.run(["exiftool", *tags, "-overwrite_original", f"dated.{ending}"], check=True)
