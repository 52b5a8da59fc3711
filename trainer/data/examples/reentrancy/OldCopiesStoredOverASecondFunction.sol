// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/token/ERC721/ERC721.sol";

interface ICollection {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

interface IHolder {
    function onTitle(bytes32 name) external;
}

contract Titles {
    struct Title {
        address holder;
        uint96 deposit;
        uint32 flags;
    }

    mapping(bytes32 => Title) public titles;

    function register(bytes32 name) external payable {
        require(titles[name].holder == address(0), "taken");
        titles[name] = Title(msg.sender, uint96(msg.value), 0);
    }

    function surrender(bytes32 name) external {
        Title memory title = titles[name];
        require(title.holder == msg.sender, "not yours");
        delete titles[name];
        payable(msg.sender).transfer(title.deposit);
    }

    function handOver(bytes32 name, address to, uint32 flags) external { // want reentrancy
        Title memory title = titles[name];
        require(title.holder == msg.sender, "not yours");
        title.holder = to;
        titles[name] = title;
        IHolder(to).onTitle(name);
        title.flags |= flags;
        titles[name] = title;
    }

    function handOverLast(bytes32 name, address to, uint32 flags) external {
        Title memory title = titles[name];
        require(title.holder == msg.sender, "not yours");
        title.holder = to;
        title.flags |= flags;
        titles[name] = title;
        IHolder(to).onTitle(name);
    }
}

contract PackedBonds is ERC721 {
    uint256 private lastId;
    mapping(uint256 => uint256) public terms;

    constructor() ERC721("Bond", "BND") {}

    function issue() external payable {
        terms[++lastId] = msg.value;
        _mint(msg.sender, lastId);
    }

    function cashIn(uint256 id) external {
        require(ownerOf(id) == msg.sender, "not yours");
        uint256 packed = terms[id];
        require(packed != 0, "empty");
        terms[id] = 0;
        payable(msg.sender).transfer(uint128(packed));
    }

    function sendAndStamp(uint256 id, address to) external { // want reentrancy
        uint256 packed = terms[id];
        require(ownerOf(id) == msg.sender && packed >> 255 == 0, "refused");
        terms[id] = packed | 1 << 255;
        _safeTransfer(msg.sender, to, id, "");
        terms[id] = packed | block.timestamp << 128;
    }
}

contract OffersOnEscrowedItems {
    struct Offer {
        address bidder;
        uint256 amount;
    }

    ICollection public immutable items;
    mapping(uint256 => address) public sellerOf;
    mapping(uint256 => Offer) public offers;

    constructor(ICollection items_) {
        items = items_;
    }

    function list(uint256 id) external {
        sellerOf[id] = msg.sender;
        items.transferFrom(msg.sender, address(this), id);
    }

    function bid(uint256 id) external payable {
        require(offers[id].amount == 0, "taken");
        offers[id] = Offer(msg.sender, msg.value);
    }

    function retract(uint256 id) external {
        Offer memory offer = offers[id];
        require(offer.bidder == msg.sender, "not yours");
        delete offers[id];
        payable(msg.sender).transfer(offer.amount);
    }

    function accept(uint256 id) external { // want reentrancy
        Offer memory offer = offers[id];
        require(sellerOf[id] == msg.sender, "not yours");
        delete sellerOf[id];
        items.safeTransferFrom(address(this), offer.bidder, id);
        payable(msg.sender).transfer(offer.amount);
        delete offers[id];
    }
}
