// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 { function transferFrom(address from, address to, uint256 id) external; }

contract Market {
    struct Listing { IERC721 collection; uint256 id; uint256 price; address payable seller; }

    Listing[] listings;

    function list(IERC721 collection, uint256 id, uint256 price) external {
        collection.transferFrom(msg.sender, address(this), id);
        listings.push(Listing(collection, id, price, payable(msg.sender)));
    }

    function buy(IERC721 collection, uint256 at) external payable { // want untrusted-contract note
        Listing memory listing = listings[at];
        delete listings[at];
        require(msg.value == listing.price);
        collection.transferFrom(address(this), msg.sender, listing.id);
        listing.seller.transfer(msg.value);
    }

    function buyMatched(IERC721 collection, uint256 at) external payable {
        Listing memory listing = listings[at];
        delete listings[at];
        require(msg.value == listing.price && collection == listing.collection);
        collection.transferFrom(address(this), msg.sender, listing.id);
        listing.seller.transfer(msg.value);
    }
}
