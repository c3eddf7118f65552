"""Wording that is typical of each motif.

It is written from general knowledge, and helps where screens are few.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from aurora_tui.recognize.light.weights import Floats
from aurora_tui.screen import Screen

MAX_LABELS = 200
MAX_CHARACTERS = 120

# Patterns, set apart by spaces. Matched against each label in lower case with its own spaces removed,
# since OCR often loses them.
CUES = {
    "ad": r"""
        ^install(now)?$ ^ads?$ adsby adchoices sponsored skipad removeads ad-?free freetrial premium
        upgrade subscri %off /(mo|year) downloadnow playnow googleplay learnmore unlock 广告 立即下载
    """,
    "calendar": r"""
        ° humidity forecast sunrise cloudy wind$ alarm stopwatch timer snooze calendar ^[ap]m$
        ^(mon|tue|wed|thu|fri|sat|sun)$ ^2[3-9]$ ^(january|february|march|april|june|july)\d* 日历 天气
        闹钟
    """,
    "catalog": r"^(see|view)all wallpapers ^albums$ ^gallery$ ^categories$ ^popular$ ^featured$ ^sort(by)?$",
    "feed": r"""
        ago$ ^\d+[hm]$ \d(likes|comments|views) news trending ^feed$ topstories latest 关注 转发 分钟前
    """,
    "form": r"""
        firstname lastname fullname ^name\W?$ confirmpassword birth gender ^address zipcode postal ^city
        ^save$ ^submit$ calculate required optional ^amount cardnumber ^description$ editprofile 姓名 保存
    """,
    "home": r"""
        ^home$ ^about(us)?$ ^help$ ^(log|sign)out$ ^rate(us|app|this) feedback$ moreapps contactus
        dashboard ^favou?rites$ ^shareapp
    """,
    "list": r"^no\w+(yet|found) isempty don.thaveany ^youhaveno nothinghere",
    "login": r"""
        forgot ^password$ ^(log|sign)in$ (in|continue|connect|up)with username rememberme verif
        resetpassword ^resend enter(your)?(pin|code|passcode) contraseña iniciarsesi passwort senha 登录
        密码 验证码
    """,
    "map": r"^google$ mapdata openstreetmap mapbox ^map$ satellite directions \d(st|ave|rd)$ 地图",
    "onboarding": r"""
        ^skip$ ^next$ getstarted ^welcome gotit swipe ^tap(here|to|the) tutorial let.s(go|start)
        (choose|select)(your|a)?language ^continue$ 跳过 立即体验
    """,
    "player": r"^-?0?0:\d\d$ nowplaying shuffle ^pause$ ^play$ \dfm ^record(ing)?$ lyrics onair 播放",
    "popup": r"""
        ^ok$ ^cancel$ ^allow$ ^deny$ ^yes$ ^no$ areyousure doyouwant wouldyoulike notnow later$ nothanks
        don.t(ask|show) justonce ^(share|open)(via|with) 取消 确定
    """,
    "product": r"""
        addto(cart|bag|basket|wishlist) buynow \dreviews ingredients followers ^following$ ^overview$
        instock ^details$ synopsis 加入购物车
    """,
    "search": r"""
        ^search recentsearch noresults ^filters?$ ^apply ^clear(all|history) ^reset$ ^results buscar 搜索
    """,
    "settings": r"""
        ^settings$ preferences$ ^enable ^notifications$ vibrat ^general$ ^theme$ ^version ^advanced$
        automatically fontsize clearcache einstellungen ajustes configura 设置
    """,
    "splash": r"^loading pleasewait poweredby allrightsreserved",
    "terms": r"""
        ^i?(agree|accept)$ ^(disagree|decline)$ terms(of|and|&) privacypolicy agreement liabil warrant
        ^disclaimer eula consent thirdpart 同意 隐私政策 用户协议
    """,
    "travel": r"""
        flight depart ^return round-?trip one-?way passenger adults? check-?in check-?out ^from$
        destination hotel economy pick-?up airport 出发
    """,
    "message": r"""
        ^send$ (type|write|enter|add)(a|your)?(message|comment|reply|note) ^subject compose ^to:?$ ^b?cc
        ^reply$ ^chat ^post$ onyourmind 发送
    """,
    "viewer": r"^\d+(/|of)\d+$ ^chapter ^page\d setaswallpaper",
    "web": r"^https?: www\. ^[\w.-]+\.(com|org|net)(/|$) cookies typeurl enteraddress",
}
PATTERNS = {motif: [re.compile(cue, re.MULTILINE) for cue in cues.split()] for motif, cues in CUES.items()}


def cue_logits(screen: Screen, motifs: Sequence[str]) -> Floats:
    """A logit for each motif, which grows with the number of its different cues on the screen."""
    labels = [w.hint if w.password else w.label for w in screen.top + screen.read if w.box.area and w.label]
    text = "\n".join("".join(label[:MAX_CHARACTERS].casefold().split()) for label in labels[:MAX_LABELS])
    found = (sum(bool(cue.search(text)) for cue in PATTERNS.get(motif, ())) for motif in motifs)
    return np.array([math.log1p(count) for count in found], np.float32)
