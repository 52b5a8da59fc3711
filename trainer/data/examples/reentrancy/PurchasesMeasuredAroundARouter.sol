// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IRouter {
    function execute(bytes calldata commands, bytes[] calldata inputs) external payable;
}

interface IPositions {
    function tokensOf(uint256 id) external view returns (IToken, IToken);
    function collect(uint256 id) external;
}

contract ShopThatAlsoStakes {
    IToken private coin;
    IToken private goods;
    IRouter private router;
    mapping(address => uint256) public staked;

    function stake(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function buyThroughRouter(uint256 count, bytes calldata commands, bytes[] calldata inputs) external payable {
        uint256 held = coin.balanceOf(address(this));
        router.execute{value: msg.value}(commands, inputs); // want reentrancy
        require(coin.balanceOf(address(this)) - held >= count * 1e18);
        goods.transfer(msg.sender, count);
    }

    function buyWithCalldata(uint256 count, bytes calldata data) external {
        uint256 held = coin.balanceOf(address(this));
        (bool ok, ) = address(router).call(data); // want reentrancy
        require(ok && coin.balanceOf(address(this)) >= held + count * 1e18);
        goods.transfer(msg.sender, count);
    }

    function buyOutright(uint256 count) external {
        coin.transferFrom(msg.sender, address(this), count * 1e18);
        goods.transfer(msg.sender, count);
    }
}

contract EtherPoolThatLends {
    mapping(address => uint256) public lent;

    function supply() external payable {
        lent[msg.sender] += msg.value;
    }

    function lend(address to, uint256 amount) external {
        uint256 floor = address(this).balance;
        (bool ok, ) = to.call{value: amount}(""); // want reentrancy
        require(ok && address(this).balance >= floor);
    }

    function lendForAFee(uint256 amount) external {
        uint256 floor = address(this).balance + amount / 100;
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy
        require(ok && address(this).balance >= floor);
    }
}

contract CustodyOfTokensAndPositions {
    struct Parcel {
        IToken token;
        address owner;
        uint256 amount;
    }

    IPositions private positions;
    Parcel[] public parcels;
    mapping(uint256 => Parcel) public numbered;
    mapping(uint256 => address) public ownerOfPosition;

    function store(IToken token, uint256 amount) external {
        uint256 held = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount); // want reentrancy
        parcels.push(Parcel(token, msg.sender, token.balanceOf(address(this)) - held));
    }

    function storeUnder(uint256 id, IToken token, uint256 amount) external {
        uint256 held = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount); // want reentrancy
        require(numbered[id].owner == address(0));
        numbered[id] = Parcel(token, msg.sender, token.balanceOf(address(this)) - held);
    }

    function fetch(uint256 index) external {
        Parcel memory parcel = parcels[index];
        require(parcel.owner == msg.sender);
        delete parcels[index];
        parcel.token.transfer(msg.sender, parcel.amount);
    }

    function register(uint256 id) external {
        require(ownerOfPosition[id] == address(0));
        ownerOfPosition[id] = msg.sender;
    }

    function harvest(uint256 id) external { // want reentrancy
        require(ownerOfPosition[id] == msg.sender);
        (IToken first, ) = positions.tokensOf(id);
        uint256 held = first.balanceOf(address(this));
        positions.collect(id);
        first.transfer(msg.sender, first.balanceOf(address(this)) - held);
    }

    function harvestFor(uint256 id) external { // want reentrancy
        (, IToken second) = positions.tokensOf(id);
        uint256 held = second.balanceOf(address(this));
        positions.collect(id);
        second.transfer(ownerOfPosition[id], second.balanceOf(address(this)) - held);
    }
}

contract DepositThatNotesAReferrer {
    mapping(IToken => mapping(address => uint256)) public held;
    mapping(address => address) public referrerOf;

    function deposit(IToken token, uint256 amount, address referrer) external {
        require(referrerOf[msg.sender] == address(0));
        held[token][msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount));
        referrerOf[msg.sender] = referrer;
    }
}
