// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IAsset {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAdapter {
    function fund(address payer, uint256 amount) external;
}

interface IWatchlist {
    function isFlagged(address account) external view returns (bool);

    function capOf(address adapter) external view returns (uint256);
}

contract WelcomeDesk {
    address private immutable keeper = msg.sender;
    IWatchlist private watchlist;
    mapping(address => bool) private banned;
    mapping(address => uint256) private leastDeposit;
    mapping(address => uint256) private greatestDeposit;
    mapping(address => bool) private welcomed;

    function configure(IWatchlist list, address asset, bool ban, uint256 least, uint256 greatest) external {
        require(msg.sender == keeper);
        watchlist = list;
        banned[asset] = ban;
        leastDeposit[asset] = least;
        greatestDeposit[asset] = greatest;
    }

    function joinUnlessBanned(address asset, uint256 amount) external {
        require(!banned[asset] && !welcomed[msg.sender]);
        IAsset(asset).transferFrom(msg.sender, address(this), amount); // want reentrancy
        welcomed[msg.sender] = true;
        payable(msg.sender).transfer(0.05 ether);
    }

    function joinAboveTheLeast(address asset, uint256 amount) external {
        require(amount >= leastDeposit[asset] && !welcomed[msg.sender]);
        IAsset(asset).transferFrom(msg.sender, address(this), amount); // want reentrancy
        welcomed[msg.sender] = true;
        payable(msg.sender).transfer(0.05 ether);
    }

    function joinBelowTheGreatest(address asset, uint256 amount) external {
        require(amount < greatestDeposit[asset] && !welcomed[msg.sender]);
        IAsset(asset).transferFrom(msg.sender, address(this), amount); // want reentrancy note
        welcomed[msg.sender] = true;
        payable(msg.sender).transfer(0.05 ether);
    }

    function joinThroughAnUnflaggedAdapter(address adapter, uint256 amount) external {
        require(!watchlist.isFlagged(adapter) && !welcomed[msg.sender]);
        IAdapter(adapter).fund(msg.sender, amount); // want reentrancy
        welcomed[msg.sender] = true;
        payable(msg.sender).transfer(0.05 ether);
    }

    function joinThroughACappedAdapter(address adapter, uint256 amount) external {
        require(amount < watchlist.capOf(adapter) && !welcomed[msg.sender]);
        IAdapter(adapter).fund(msg.sender, amount); // want reentrancy note
        welcomed[msg.sender] = true;
        payable(msg.sender).transfer(0.05 ether);
    }

    function joinInOrder(address asset, uint256 amount) external {
        require(!banned[asset] && !welcomed[msg.sender]);
        welcomed[msg.sender] = true;
        IAsset(asset).transferFrom(msg.sender, address(this), amount);
        payable(msg.sender).transfer(0.05 ether);
    }
}
