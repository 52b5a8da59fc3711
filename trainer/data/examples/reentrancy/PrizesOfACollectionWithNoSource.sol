// SPDX-License-Identifier: MIT
pragma solidity ^0.8.4;

interface IHeroes {
    function award(address player, uint256 kind) external returns (uint256);
}

interface IBadgeNFT {
    function issue(address to) external;
    function setLevel(address holder, uint256 level) external;
}

interface IPoints {
    function award(address player, uint256 points) external;
}

contract Quests {
    IHeroes public heroNft;
    IBadgeNFT public badges;
    IPoints public points;
    mapping(address => uint256) public won;
    mapping(address => bool) public badged;
    mapping(address => bool) public scored;
    mapping(address => bool) public levelled;

    constructor(IHeroes heroes, IBadgeNFT badge, IPoints score) {
        heroNft = heroes;
        badges = badge;
        points = score;
    }

    function play() external payable {
        require(msg.value == 0.1 ether, "price");
        won[msg.sender] = 1;
    }

    function collectHero() external { // want reentrancy
        require(won[msg.sender] > 0, "nothing won");
        heroNft.award(msg.sender, won[msg.sender]);
        delete won[msg.sender];
    }

    function collectBadge() external { // want reentrancy
        require(!badged[msg.sender], "collected");
        badges.issue(msg.sender);
        badged[msg.sender] = true;
    }

    function collectPoints() external { // want reentrancy note
        require(!scored[msg.sender], "collected");
        points.award(msg.sender, 10);
        scored[msg.sender] = true;
    }

    function levelUp() external { // want reentrancy note
        require(!levelled[msg.sender], "done");
        badges.setLevel(msg.sender, 2);
        levelled[msg.sender] = true;
    }
}
