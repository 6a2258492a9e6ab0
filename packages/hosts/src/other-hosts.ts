import {words} from '@skillfence/core'
import {ignoreList, type UnreadFileFacts} from './grant-facts.js'

/** The folders and files of agent tools that have no folder here. Nothing is known of what they do with them. */
export const otherHostPlaces = words(`.aider.conf.yml .amazonq/ .amp/ .augment/ .codebuddy/ .continue/ .crush/ .crushrc
  .crush.json crush.json .factory/ .factory-plugin/ .goose/ .junie/ .openhands/ .qoder/ .roo/ .roomodes .trae/ .zed/`)

export const otherHostFiles: UnreadFileFacts[] = [
  ignoreList('.{rooignore,aiderignore,aiexclude,aiignore,augmentignore,continueignore,crushignore,gooseignore}'),
  {
    glob: '.*-plugin/plugin.json',
    keys: ['hooks', 'mcpServers'],
    words: "is another tool's manifest, with hooks or servers"
  }
]
