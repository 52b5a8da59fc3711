// SPDX-License-Identifier: MIT
pragma solidity ^0.8.9;

import "@openzeppelin/contracts/token/ERC721/extensions/ERC721Enumerable.sol";
import "@openzeppelin/contracts/token/ERC1155/extensions/ERC1155Supply.sol";
import "@openzeppelin/contracts/utils/Counters.sol";
import "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";
import "@openzeppelin/contracts/utils/structs/BitMaps.sol";

contract Foxes is ERC721Enumerable {
    using Counters for Counters.Counter;
    using BitMaps for BitMaps.BitMap;

    Counters.Counter private ids;
    BitMaps.BitMap private used;
    bytes32 public root;
    mapping(address => uint256) public freeLeft;

    constructor(bytes32 list) ERC721("Foxes", "FOX") {
        root = list;
    }

    function _next() private returns (uint256) {
        ids.increment();
        return ids.current();
    }

    function mintListed(uint256 index, bytes32[] calldata proof) external { // want reentrancy
        require(!used.get(index), "used");
        require(MerkleProof.verify(proof, root, keccak256(abi.encode(index, msg.sender))), "proof");
        _safeMint(msg.sender, _next());
        used.set(index);
    }

    function mintFew(uint256 count) external payable { // want reentrancy
        require(count <= 5 && totalSupply() + count <= 5000, "sold out");
        require(msg.value == count * 0.05 ether, "price");
        for (uint256 i = 0; i < count; i++) {
            _safeMint(msg.sender, totalSupply());
        }
    }

    function mintFree() external { // want reentrancy
        uint256 count = freeLeft[msg.sender];
        for (uint256 i = 0; i < count; i++) {
            _safeMint(msg.sender, _next());
        }
        freeLeft[msg.sender] = 0;
    }
}

contract Bonds is ERC1155Supply {
    uint256 public series;
    mapping(uint256 => uint256) public backing;

    constructor() ERC1155("") {}

    function open(uint256 count) external payable { // want reentrancy
        uint256 id = series;
        backing[id] = msg.value / count;
        _mint(msg.sender, id, count, "");
        series = id + 1;
    }

    function redeem(uint256 id, uint256 count) external {
        _burn(msg.sender, id, count);
        payable(msg.sender).transfer(backing[id] * count);
    }
}
