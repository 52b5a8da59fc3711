// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAgent {
    function act(bytes calldata data) external;
}

abstract contract Locked {
    bool private busy;

    modifier alone() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }
}

contract BondsThatCanBeExtended is Locked {
    struct Bond {
        address holder;
        uint256 amount;
        uint256 end;
        bool renews;
    }

    uint256 private count;
    mapping(uint256 => Bond) public bonds;

    function buy() external payable alone {
        bonds[++count] = Bond(msg.sender, msg.value, block.timestamp + 30 days, false);
    }

    function extend(uint256 id, uint256 end) external {
        require(bonds[id].holder == msg.sender && end > bonds[id].end);
        bonds[id].end = end;
    }

    function renewByItself(uint256 id) external {
        require(bonds[id].holder == msg.sender && !bonds[id].renews);
        bonds[id].renews = true;
    }

    function redeem(uint256 id) external alone {
        Bond memory bond = bonds[id];
        require(bond.holder == msg.sender && bond.end < block.timestamp);
        (bool ok, ) = msg.sender.call{value: bond.amount}("");
        require(ok);
        delete bonds[id];
    }

    function redeemThrough(uint256 id, IAgent agent, bytes calldata data) external alone {
        Bond memory bond = bonds[id];
        require(bond.holder == msg.sender && bond.end < block.timestamp);
        payable(address(agent)).transfer(bond.amount);
        agent.act(data);
        delete bonds[id];
    }
}

contract BondsThatCanBeCancelled is Locked {
    struct Bond {
        address holder;
        uint256 amount;
        uint256 end;
    }

    uint256 private count;
    mapping(uint256 => Bond) public bonds;

    function buy() external payable alone {
        bonds[++count] = Bond(msg.sender, msg.value, block.timestamp + 30 days);
    }

    function cancel(uint256 id) external {
        uint256 amount = bonds[id].amount;
        require(bonds[id].holder == msg.sender);
        delete bonds[id];
        payable(msg.sender).transfer(amount * 9 / 10);
    }

    function redeem(uint256 id) external alone {
        Bond memory bond = bonds[id];
        require(bond.holder == msg.sender && bond.end < block.timestamp);
        (bool ok, ) = msg.sender.call{value: bond.amount}(""); // want reentrancy
        require(ok);
        delete bonds[id];
    }
}

contract AuctionThatTakesBids {
    struct Lot {
        address seller;
        uint256 top;
        bool open;
    }

    IERC721 private nft;
    IERC20 private coin;
    mapping(uint256 => Lot) public lots;

    function list(uint256 id) external {
        nft.transferFrom(msg.sender, address(this), id);
        lots[id] = Lot(msg.sender, 0, true);
    }

    function bid(uint256 id, uint256 amount) external {
        require(lots[id].open && amount > lots[id].top);
        lots[id].top = amount;
        coin.transferFrom(msg.sender, address(this), amount);
    }

    function withdrawLot(uint256 id) external {
        require(lots[id].seller == msg.sender && lots[id].top == 0);
        nft.safeTransferFrom(address(this), msg.sender, id);
        delete lots[id];
    }
}

contract AuctionWhoseBidsCanBeTakenBack {
    struct Lot {
        address seller;
        address bidder;
        uint256 top;
    }

    IERC721 private nft;
    IERC20 private coin;
    mapping(uint256 => Lot) public lots;

    function list(uint256 id) external {
        nft.transferFrom(msg.sender, address(this), id);
        lots[id] = Lot(msg.sender, address(0), 0);
    }

    function bid(uint256 id, uint256 amount) external {
        require(lots[id].bidder == address(0));
        (lots[id].bidder, lots[id].top) = (msg.sender, amount);
        coin.transferFrom(msg.sender, address(this), amount);
    }

    function retract(uint256 id) external {
        uint256 amount = lots[id].top;
        require(lots[id].bidder == msg.sender);
        (lots[id].bidder, lots[id].top) = (address(0), 0);
        coin.transfer(msg.sender, amount);
    }

    function award(uint256 id) external {
        Lot memory lot = lots[id];
        require(lot.seller == msg.sender && lot.bidder != address(0));
        nft.safeTransferFrom(address(this), lot.bidder, id); // want reentrancy
        lots[id] = Lot(address(0), address(0), 0);
    }
}

contract PawnsThatLendOnAReturnedItem {
    IERC721 private nft;
    IERC20 private coin;
    mapping(uint256 => address) public pledger;
    mapping(uint256 => uint256) public lent;

    function pledge(uint256 id) external {
        nft.transferFrom(msg.sender, address(this), id);
        pledger[id] = msg.sender;
    }

    function borrow(uint256 id, uint256 amount) external {
        require(pledger[id] == msg.sender && lent[id] + amount <= 1000e18);
        lent[id] += amount;
        coin.transfer(msg.sender, amount);
    }

    function retrieve(uint256 id) external {
        require(pledger[id] == msg.sender && lent[id] == 0);
        nft.safeTransferFrom(address(this), msg.sender, id); // want reentrancy
        delete pledger[id];
    }

    function retrieveFirst(uint256 id) external {
        require(pledger[id] == msg.sender && lent[id] == 0);
        delete pledger[id];
        nft.safeTransferFrom(address(this), msg.sender, id);
    }
}

contract SeatsThatTheHouseBuys {
    IERC721 private nft;
    IERC20 private coin;
    mapping(uint256 => address) public sitter;

    function sit(uint256 id) external {
        nft.transferFrom(msg.sender, address(this), id);
        sitter[id] = msg.sender;
    }

    function sellToTheHouse(uint256 id) external {
        require(sitter[id] == msg.sender);
        delete sitter[id];
        coin.transfer(msg.sender, 100e18);
    }

    function standUp(uint256 id, address to) external {
        require(sitter[id] == msg.sender);
        nft.safeTransferFrom(address(this), to, id); // want reentrancy
        delete sitter[id];
    }

    function sendHome(uint256 id) external {
        address holder = sitter[id];
        require(holder != address(0));
        nft.safeTransferFrom(address(this), holder, id); // want reentrancy
        delete sitter[id];
    }
}
